def parse_line(line):
    fields = [field.strip() for field in line.split(",")]
    return fields[0], int(fields[1])
