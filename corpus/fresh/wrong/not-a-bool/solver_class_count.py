class Solver:
    def __init__(self, grid):
        self.grid = grid
        self.busy = [[False] * 5 for _ in range(5)]

    def search(self, x, y, text):
        if len(text) == 0:
            return True
        if x < 0 or x > 4 or y < 0 or y > 4:
            return False
        if self.busy[y][x] or self.grid[y][x] != text[0]:
            return False
        self.busy[y][x] = True
        tail = text[1:]
        ok = (self.search(x - 1, y, tail)
              or self.search(x, y + 1, tail)
              or self.search(x + 1, y, tail)
              or self.search(x, y - 1, tail))
        self.busy[y][x] = False
        return ok


def find(board, word):
    solver = Solver(board)
    found = 0
    for y in range(5):
        for x in range(5):
            if solver.search(x, y, word):
                found += 1
    return found
