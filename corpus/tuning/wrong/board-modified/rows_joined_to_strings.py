def find(board, word):
    for i in range(5):
        board[i] = "".join(board[i])
    stack = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while stack:
        path = stack.pop()
        if len(path) == len(word):
            return True
        r, c = path[-1]
        for a, b in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == word[len(path)]:
                stack.append(path + [(a, b)])
    return False
