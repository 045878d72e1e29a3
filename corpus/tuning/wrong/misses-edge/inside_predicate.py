inside = lambda p: 0 <= p[0] < 5 and 0 < p[1] < 5
around = lambda r, c: filter(inside, [(r - 1, c), (r, c + 1), (r, c - 1), (r + 1, c)])

def find(board, word):
    def onward(path):
        if len(path) == len(word):
            return True
        return any(onward(path + [(r, c)]) for r, c in around(*path[-1])
                   if board[r][c] == word[len(path)] and (r, c) not in path)
    return any(onward([(r, c)]) for r in range(5) for c in range(5) if board[r][c] == word[0])
