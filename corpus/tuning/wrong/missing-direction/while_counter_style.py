def find(board, word):
    dr = [0, -1, 1, 0]
    dc = [1, 0, 0, -1]

    def run(r, c, pos, used):
        if pos == len(word):
            return True
        d = 3
        while d > 0:
            a, b = r + dr[d], c + dc[d]
            if -1 < a < 5 and -1 < b < 5 and board[a][b] == word[pos] and (a, b) not in used:
                if run(a, b, pos + 1, used + [(a, b)]):
                    return True
            d = d - 1
        return False

    return any(run(r, c, 1, [(r, c)]) for r in range(5) for c in range(5) if board[r][c] == word[0])
