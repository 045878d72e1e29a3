def build(board, word, r, c, sofar):
    if r in (-1, 5) or c in (-1, 5):
        return False
    if board[r][c] in sofar:
        return False
    sofar = sofar + board[r][c]
    if sofar == word:
        return True
    if not word.startswith(sofar):
        return False
    return any(build(board, word, r + a, c + b, sofar) for a, b in zip((0, 0, 1, -1), (1, -1, 0, 0)))

def find(board, word):
    return any(build(board, word, r, c, "") for r in range(5) for c in range(5))
