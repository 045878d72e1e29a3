class Solver:
    def __init__(self, board, word):
        self.board = board
        self.word = word
        self.busy = [[False] * 5 for _ in range(5)]

    def fits(self, r, c, n):
        return (0 <= r < 5 and 0 <= c < 5 and not self.busy[r][c]
                and self.board[r][c] == self.word[n])

    def extend(self, r, c, n):
        if n == len(self.word):
            return True
        self.busy[r][c] = True
        for nr, nc in [(r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c)]:
            if self.fits(nr, nc, n) and self.extend(nr, nc, n + 1):
                return True
        self.busy[r][c] = False
        return False


def find(board, word):
    s = Solver(board, word)
    return any(s.fits(r, c, 0) and s.extend(r, c, 1) for r in range(5) for c in range(5))
