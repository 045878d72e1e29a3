class Game:
    def __init__(self, board):
        self.cells = [[None] * 7 for _ in range(7)]
        for r in range(1, 5):
            self.cells[r][1:6] = board[r - 1]

    def spells(self, r, c, word):
        if self.cells[r][c] != word[0]:
            return False
        self.cells[r][c] = None
        result = len(word) == 1 or any(
            self.spells(r + dr, c + dc, word[1:]) for dr, dc in [(1, 0), (0, -1), (-1, 0), (0, 1)])
        self.cells[r][c] = word[0]
        return result


def find(board, word):
    game = Game(board)
    return any(game.spells(r, c, word) for r in range(1, 6) for c in range(1, 6))
