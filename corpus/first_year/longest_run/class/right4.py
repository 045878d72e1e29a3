def run_from(values, start):
    size = 0
    for v in values[start:]:
        if v != values[start]:
            break
        size += 1
    return size

def longest_run(values):
    top = 0
    for k in range(len(values)):
        top = max(top, run_from(values, k))
    return top
