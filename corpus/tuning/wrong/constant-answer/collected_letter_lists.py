def find(board, word):
    paths = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    for letter in word[1:]:
        paths = [p + [(r, c)] for p in paths for r in range(5) for c in range(5)
                 if board[r][c] == letter and (r, c) not in p
                 and abs(r - p[-1][0]) + abs(c - p[-1][1]) == 1]
    for p in paths:
        spelled = [board[r][c] for r, c in p]
        if spelled == word:
            return True
    return False
