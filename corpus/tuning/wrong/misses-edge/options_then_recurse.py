def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find_from(board, word, y, x, seen):
    if board[y][x] != word[0] or (y, x) in seen:
        return False
    if len(word) == 1:
        return True
    options = []
    if y > 0:
        options.append((y - 1, x))
    if y + 1 < 4:
        options.append((y + 1, x))
    if x > 0:
        options.append((y, x - 1))
    if x + 1 < 5:
        options.append((y, x + 1))
    return any(find_from(board, word[1:], a, b, seen | {(y, x)}) for a, b in options)

def find(board, word):
    return any(find_from(board, word, y, x, set()) for y in range(5) for x in range(5))

if __name__ == "__main__":
    import doctest
    doctest.testmod()
