def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def walk(g, w, r, c):
    if g[r][c] != w[0]:
        return False
    if len(w) == 1:
        return True
    g[r][c] = "."
    for a, b in [(r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)]:
        if walk(g, w[1:], a, b):
            return True
    g[r][c] = w[0]
    return False

def find(board, word):
    g = [["."] * 7] + [["."] + row + ["."] for row in board] + [["."] * 7]
    for r in range(5, 0, -1):
        for c in range(1, 6):
            if walk(g, word, r, c):
                return True
    return False

if __name__ == "__main__":
    import doctest
    doctest.testmod()
