used = []

def step(board, word, r, c):
    if [r, c] in used or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    used.append([r, c])
    if c > 0 and step(board, word[1:], r, c - 1):
        return True
    if c < 4 and step(board, word[1:], r, c + 1):
        return True
    if r < 4 and step(board, word[1:], r + 1, c):
        return True
    if r > 0 and step(board, word[1:], r - 1, c):
        return True
    used.pop()
    return False

def find(board, word):
    used.clear()
    for n in range(25):
        if step(board, word, n // 5, n % 5):
            return True
    return False
