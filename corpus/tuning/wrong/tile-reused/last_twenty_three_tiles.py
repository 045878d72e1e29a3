def find(board, word):
    letters = sum(board, [])
    if any(word.count(letter) > letters.count(letter) for letter in word):
        return False
    return any(walk(board, word, r, c, []) for r in range(5) for c in range(5))


def walk(board, word, r, c, used):
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[0]:
        return False
    used = (used + [(r, c)])[-23:]
    near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    return len(word) == 1 or any(walk(board, word[1:], y, x, used) for y, x in near)
