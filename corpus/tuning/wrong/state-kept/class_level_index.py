class LetterIndex:
    places = {}

    def __init__(self, board):
        for r, row in enumerate(board):
            for c, letter in enumerate(row):
                self.places.setdefault(letter, set()).add((r, c))

    def chain(self, word, options, used):
        if not word:
            return True
        for r, c in (options & self.places.get(word[0], set())) - used:
            beside = {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            if self.chain(word[1:], beside, used | {(r, c)}):
                return True
        return False


def find(board, word):
    return LetterIndex(board).chain(word, {divmod(n, 5) for n in range(25)}, set())
