def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def explore(board, word, y, x, seen):
    if not (0 <= y < 5 and 0 <= x < 5) or board[y][x] != word[0] or (y, x) in seen:
        return False
    print("OK", y, x, word, seen)
    if len(word) == 1:
        return True
    seen |= {(y, x)}
    north = explore(board, word[1:], y - 1, x, seen)
    south = explore(board, word[1:], y + 1, x, seen)
    east = explore(board, word[1:], y, x + 1, seen)
    west = explore(board, word[1:], y, x - 1, seen)
    return north or south or east or west

def find(board, word):
    found = False
    for y in range(5):
        for x in range(5):
            if explore(board, word, y, x, set()):
                found = True
    return found

if __name__ == "__main__":
    import doctest
    doctest.testmod()
