def find(board, word):
    paths = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while paths:
        path = paths[-1]
        if len(path) == len(word):
            return True
        if len(path) < 20:
            paths.pop()
            row, col = path[-1]
            for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
                if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in path:
                    if board[r][c] == word[len(path)]:
                        paths.append(path + [(r, c)])
    return False
