def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find_from(board, word, y, x, seen):
    if board[y][x] != word[0]:
        return False
    if len(word) == 1:
        print("WIN", y, x)
        return True
    if (y, x) in seen:
        print("SEEN", y, x)
        return False
    for a, b in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]:
        if 0 <= a <= 4 and 0 <= b <= 4 and find_from(board, word[1:], a, b, seen | {(y, x)}):
            return True
    return False

def find(board, word):
    return any(find_from(board, word, y, x, set()) for y in range(5) for x in range(5))

if __name__ == "__main__":
    import doctest
    doctest.testmod()
