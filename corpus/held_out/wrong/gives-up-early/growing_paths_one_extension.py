def touching(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def places(board, letter):
    return [(r, c) for r in range(5) for c in range(5) if board[r][c] == letter]


def find(board, word):
    paths = [[p] for p in places(board, word[0])]
    for letter in word[1:]:
        longer = []
        for path in paths:
            for p in places(board, letter):
                if touching(path[-1], p) and p not in path:
                    longer.append(path + [p])
                    break
        paths = longer
        print(letter, len(paths), "paths")
    return len(paths) > 0
