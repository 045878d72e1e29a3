import copy

def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def go(grid, word, x, y):
    if word == "":
        return True
    if x not in range(5) or y not in range(5) or grid[y][x] != word[0]:
        return False
    grid = copy.deepcopy(grid)
    grid[y][x] = "-"
    rest = word[1:]
    return go(grid, rest, x - 1, y) or go(grid, rest, x, y - 1) or go(grid, rest, x + 1, y) or go(grid, rest, x, y + 1)

def find(board, word):
    for x in range(5):
        for y in range(5):
            if go(board, word, x, y):
                return True
    return False
