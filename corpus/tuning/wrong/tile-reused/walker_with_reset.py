class Walker:
    def __init__(self, board):
        self.board = board
        self.path = []

    def walk(self, r, c, word):
        if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in self.path:
            return False
        if self.board[r][c] != word[0]:
            return False
        if len(word) == 1:
            return True
        self.path.append((r, c))
        for dr, dc in [(0, -1), (1, 0), (0, 1), (-1, 0)]:
            if self.walk(r + dr, c + dc, word[1:]):
                return True
        self.path = []
        return False


def find(board, word):
    walker = Walker(board)
    return any(walker.walk(r, c, word) for r in range(5) for c in range(5))
