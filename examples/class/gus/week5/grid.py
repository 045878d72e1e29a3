def neighbours(row, col):
    around = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
    return [(r, c) for r, c in around if 0 <= r < 5 and 0 <= c < 5]
