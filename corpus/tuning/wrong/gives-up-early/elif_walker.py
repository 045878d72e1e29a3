def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    for start in range(25):
        r, c = divmod(start, 5)
        if board[r][c] != word[0]:
            continue
        path = [(r, c)]
        for ch in word[1:]:
            if r > 0 and board[r - 1][c] == ch and (r - 1, c) not in path:
                r -= 1
            elif r < 4 and board[r + 1][c] == ch and (r + 1, c) not in path:
                r += 1
            elif c > 0 and board[r][c - 1] == ch and (r, c - 1) not in path:
                c -= 1
            elif c < 4 and board[r][c + 1] == ch and (r, c + 1) not in path:
                c += 1
            else:
                break
            path.append((r, c))
        if len(path) == len(word):
            return True
    return False
