def find(board, word):
    for r in range(4, -1, -1):
        for c in range(5):
            home = board[r][c]
            if home != word[0]:
                continue
            todo = [(r, c, [])]
            while todo:
                y, x, steps = todo.pop()
                if len(steps) == len(word) - 1:
                    return True
                for a, b in (y, x + 1), (y - 1, x), (y + 1, x), (y, x - 1):
                    if 0 <= a < 5 and 0 <= b < 5 and board[a][b] != home and (a, b) not in steps:
                        if board[a][b] == word[len(steps) + 1]:
                            todo.append((a, b, steps + [(a, b)]))
    return False
