def parse_line(line):
    parts = line.split(",")
    return parts[0].strip(), int(parts[1])


class Stock:
    def __init__(self):
        self.counts = {}

    def add(self, name, count):
        self.counts[name] = count

    def sell(self, name, count):
        if count > self.counts[name]:
            raise ValueError("too many")
        self.counts[name] = self.counts[name] - count
