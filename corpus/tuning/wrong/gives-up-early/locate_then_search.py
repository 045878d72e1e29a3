def locate(board, letter):
    for c in range(5):
        for r in range(5):
            if board[r][c] == letter:
                return r, c
    return None

def search(board, r, c, word, used):
    if not word:
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[0]:
        return False
    return any(search(board, r + a, c + b, word[1:], used + [(r, c)]) for a, b in [(1, 0), (0, 1), (-1, 0), (0, -1)])

def find(board, word):
    start = locate(board, word[0])
    if start is None:
        return False
    return search(board, start[0], start[1], word, [])
