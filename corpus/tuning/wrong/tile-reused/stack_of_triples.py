def find(board, word):
    stack = []
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                stack.append(((r, c), 1, ()))
    while stack:
        (r, c), n, used = stack.pop()
        if n == len(word):
            return True
        for a, b in (r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c):
            if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == word[n] and (a, b) not in used:
                stack.append(((a, b), n + 1, used + ((a, b),)))
    return False
