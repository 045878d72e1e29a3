def build(board, word, r, c, so_far):
    print("so far:", so_far)
    if so_far == word:
        return True
    if r < 0 or r > 4 or c < 0 or c > 4 or board[r][c] in so_far:
        return False
    so_far += board[r][c]
    if not word.startswith(so_far):
        return False
    return (build(board, word, r, c + 1, so_far) or build(board, word, r + 1, c, so_far)
            or build(board, word, r, c - 1, so_far) or build(board, word, r - 1, c, so_far))

def find(board, word):
    for i in range(25):
        if build(board, word, i % 5, i // 5, ""):
            return True
    return False
