def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    moves = [(1, 0), (0, 1), (-1, 0), (0, 1)]
    pending = [(r, c, ()) for r in range(5) for c in range(5)]
    while pending:
        r, c, done = pending.pop()
        if r in range(5) and c in range(5) and (r, c) not in done and board[r][c] == word[len(done)]:
            if len(done) == len(word) - 1:
                return True
            for m in moves:
                item = (r + m[0], c + m[1], done + ((r, c),))
                if item not in pending:
                    pending.append(item)
    return False

if __name__ == "__main__":
    import doctest
    doctest.testmod()
