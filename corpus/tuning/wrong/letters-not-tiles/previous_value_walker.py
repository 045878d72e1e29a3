def find(board, word):
    def go(r, c, k, path):
        if k == len(word):
            return True
        for a, b in (r + 1, c), (r, c + 1), (r, c - 1), (r - 1, c):
            if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == word[k]:
                if len(path) > 1 and board[a][b] == board[path[-2][0]][path[-2][1]]:
                    continue
                if (a, b) not in path[:-2] and go(a, b, k + 1, path + [(a, b)]):
                    return True
        return False

    return any(go(r, c, 1, [(r, c)]) for c in range(5) for r in range(5) if board[r][c] == word[0])
