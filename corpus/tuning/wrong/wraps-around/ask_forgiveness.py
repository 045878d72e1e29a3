def peek(board, r, c):
    try:
        return board[r][c]
    except IndexError:
        return None

def trace(board, r, c, word, used):
    if word == "":
        return True
    if peek(board, r, c) != word[0] or (r % 5, c % 5) in used:
        return False
    used = used | {(r % 5, c % 5)}
    return any(trace(board, a, b, word[1:], used) for a, b in [(r, c + 1), (r + 1, c), (r - 1, c), (r, c - 1)])

def find(board, word):
    return any(trace(board, r, c, word, set()) for r in range(5) for c in range(5))
