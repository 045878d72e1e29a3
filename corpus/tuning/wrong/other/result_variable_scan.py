def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def try_tile(board, word, r, c, seen):
    if not word:
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(try_tile(board, word[1:], r + a, c + b, seen | {(r, c)}) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])

def find(board, word):
    result = False
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                result = try_tile(board, word, r, c, set())
    return result

if __name__ == "__main__":
    import doctest
    doctest.testmod()
