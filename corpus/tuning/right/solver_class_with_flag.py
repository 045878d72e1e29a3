class Solver:
    def __init__(self, board, word):
        self.board = board
        self.word = word
        self.found = False
        self.busy = [[False] * 5 for _ in range(5)]

    def visit(self, r, c, i):
        if self.found or self.busy[r][c] or self.board[r][c] != self.word[i]:
            return
        if i == len(self.word) - 1:
            self.found = True
            return
        self.busy[r][c] = True
        for a, b in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
            if -1 < a < 5 and -1 < b < 5:
                self.visit(a, b, i + 1)
        self.busy[r][c] = False

def find(board, word):
    s = Solver(board, word)
    for c in range(5):
        for r in range(5):
            s.visit(r, c, 0)
    return s.found
