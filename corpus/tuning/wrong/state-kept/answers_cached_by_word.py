answers = {}


def go(board, word, r, c, used):
    if r not in range(5) or c not in range(5) or (r, c) in used or board[r][c] != word[0]:
        return False
    return len(word) == 1 or any(go(board, word[1:], r + a, c + b, used + ((r, c),))
                                 for a, b in [(1, 0), (0, 1), (-1, 0), (0, -1)])


def find(board, word):
    if word not in answers:
        answers[word] = any(go(board, word, r, c, ()) for r in range(5) for c in range(5))
    return answers[word]
