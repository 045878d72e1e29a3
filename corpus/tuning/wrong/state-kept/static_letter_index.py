class LetterIndex:
    positions = {}

    def __init__(self, board):
        for r in range(5):
            for c in range(5):
                self.positions.setdefault(board[r][c], set()).add((r, c))

    def contains(self, word, path):
        if len(word) == 0:
            return True
        for r, c in self.positions.get(word[0], ()):
            if path and abs(r - path[-1][0]) + abs(c - path[-1][1]) != 1:
                continue
            if (r, c) not in path and self.contains(word[1:], path + [(r, c)]):
                return True
        return False

def find(board, word):
    return LetterIndex(board).contains(word, [])
