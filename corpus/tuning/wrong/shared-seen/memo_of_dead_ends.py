class Search:
    def __init__(self, board, word):
        self.board, self.word = board, word
        self.dead = set()

    def visit(self, y, x, path):
        k = len(path)
        if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in path or (y, x, k) in self.dead:
            return False
        if self.board[y][x] != self.word[k]:
            return False
        if k == len(self.word) - 1:
            return True
        for dy, dx in (-1, 0), (0, 1), (1, 0), (0, -1):
            if self.visit(y + dy, x + dx, path + [(y, x)]):
                return True
        self.dead.add((y, x, k))
        return False


def find(board, word):
    search = Search(board, word)
    return any(search.visit(y, x, []) for y in range(5) for x in range(5))
