def find(board, word):
    def crawl(path):
        if len(path) == len(word):
            return True
        y, x = path[-1]
        for p in (y, x - 1), (y, x + 1), (y + 1, x), (y - 1, x):
            if p[0] in range(5) and p[1] in range(5) and p not in path:
                if board[p[0]][p[1]] == word[len(path)] and crawl(path + [p]):
                    return True
        return False

    for y, row in enumerate(board):
        if word[0] in row and crawl([(y, row.index(word[0]))]):
            return True
    return False
