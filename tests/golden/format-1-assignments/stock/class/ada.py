from collections import Counter


def parse_line(line):
    name, _, count = line.partition(",")
    return name.strip(), int(count)


class Stock:
    def __init__(self):
        self.counts = Counter()

    def add(self, name, count):
        self.counts[name] += count

    def sell(self, name, count):
        if self.counts[name] < count:
            raise ValueError("sold out")
        self.counts[name] -= count
