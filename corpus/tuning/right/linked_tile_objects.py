class Tile:
    def __init__(self, letter):
        self.letter = letter
        self.friends = []

    def spells(self, word, before):
        if self.letter != word[0] or self in before:
            return False
        return len(word) == 1 or any(f.spells(word[1:], before + [self]) for f in self.friends)

def find(board, word):
    rows = [[Tile(ch) for ch in row] for row in board]
    for line in rows + list(zip(*rows)):
        for a, b in zip(line, line[1:]):
            a.friends.append(b)
            b.friends.append(a)
    answers = [t.spells(word, []) for row in rows for t in row]
    print(word, "starts on", answers.count(True), "tiles")
    return True in answers
