def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word, path=None):
    if path is None:
        path = []
    if not word:
        return True
    for y, row in enumerate(board):
        for x, tile in enumerate(row):
            if tile != word[0] or (y, x) in path:
                continue
            if path and abs(y - path[-1][0]) + abs(x - path[-1][1]) != 1:
                continue
            print("  " * len(path) + tile, y, x)
            if find(board, word[1:], path + [(y, x)]):
                return True
    return False
