"""Keep count of what a shop has on its shelves."""


def parse_line(line):
    name, count = line.split(",")
    return name.strip(), int(count)


class Stock:
    def __init__(self):
        self.counts = {}

    def add(self, name, count):
        self.counts[name] = self.counts.get(name, 0) + count

    def sell(self, name, count):
        if count > self.counts.get(name, 0):
            raise ValueError(f"not enough {name}")
        self.counts[name] -= count
