def find(board, word):
    stack = []
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                stack.append([(r, c)])
    while stack:
        path = stack.pop()
        if len(path) == len(word):
            return True
        r, c = path[-1]
        for nr, nc in [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)]:
            if 0 <= nr < 5 and 0 <= nc < 5 and (nr, nc) not in path[-2:]:
                if board[nr][nc] == word[len(path)]:
                    stack.append(path + [(nr, nc)])
    return False
