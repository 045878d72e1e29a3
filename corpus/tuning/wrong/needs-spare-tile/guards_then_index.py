def find(board, word):
    stack = [(r, c, []) for c in range(5) for r in range(5)]
    while stack:
        r, c, path = stack.pop()
        if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in path:
            continue
        if len(path) == len(word):
            return True
        if board[r][c] == word[len(path)]:
            for dr, dc in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
                stack.append((r + dr, c + dc, path + [(r, c)]))
    return False
