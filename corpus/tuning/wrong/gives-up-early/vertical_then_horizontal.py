def find(board, word):
    def good(r, c, path):
        return 0 <= r < 5 and 0 <= c < 5 and (r, c) not in path and board[r][c] == word[len(path)]

    stack = [[(r, c)] for r in range(5) for c in range(5) if good(r, c, [])]
    while stack:
        path = stack.pop()
        if len(path) == len(word):
            return True
        r, c = path[-1]
        if good(r - 1, c, path):
            stack.append(path + [(r - 1, c)])
        if good(r + 1, c, path):
            stack.append(path + [(r + 1, c)])
        if good(r, c - 1, path):
            stack.append(path + [(r, c - 1)])
        elif good(r, c + 1, path):
            stack.append(path + [(r, c + 1)])
    return False
