def find(board, word):
    paths = [[]]
    for letter in word:
        longer = []
        for p in paths:
            for r in range(5):
                for c in range(5):
                    if board[r][c] == letter and (r, c) not in p:
                        if p == [] or abs(p[-1][0] - r) + abs(p[-1][1] - c) == 1:
                            longer.append(p + [(r, c)])
        paths = longer
        print(letter, len(paths), "paths")
    return len(paths) > 0
