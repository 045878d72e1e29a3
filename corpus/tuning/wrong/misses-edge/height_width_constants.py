def find(board, word):
    lastRow = len(board) - 1
    lastCol = len(board[0]) - 1
    work = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while work:
        path = work.pop()
        if len(path) == len(word):
            return True
        r, c = path[-1]
        steps = []
        if r + 1 < lastRow: steps.append((r + 1, c))
        if c + 1 <= lastCol: steps.append((r, c + 1))
        if r - 1 >= 0: steps.append((r - 1, c))
        if c - 1 >= 0: steps.append((r, c - 1))
        for a, b in steps:
            if board[a][b] == word[len(path)] and (a, b) not in path:
                work.append(path + [(a, b)])
    return False
