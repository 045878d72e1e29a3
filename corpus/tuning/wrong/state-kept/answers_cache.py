answers = {}

def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def spell(board, word, r, c, seen):
    if not word:
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(spell(board, word[1:], r + a, c + b, seen | {(r, c)}) for a, b in [(1, 0), (0, -1), (-1, 0), (0, 1)])

def find(board, word):
    if word not in answers:
        answers[word] = any(spell(board, word, r, c, set()) for r in range(5) for c in range(5))
    return answers[word]

if __name__ == "__main__":
    import doctest
    doctest.testmod()
