def find(board, word):
    tiles = [t for row in board for t in row]
    paths = [[i] for i in range(25) if tiles[i] == word[0]]
    for letter in word[1:]:
        longer = []
        for path in paths:
            for offset in (-5, -1, 1, 5):
                j = path[-1] + offset
                if 0 <= j < 25 and j not in path and tiles[j] == letter:
                    longer.append(path + [j])
        paths = longer
    return bool(paths)
