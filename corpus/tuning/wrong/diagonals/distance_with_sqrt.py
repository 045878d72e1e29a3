import math

def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def carry_on(board, word, path):
    if len(path) == len(word):
        return True
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[len(path)] and (r, c) not in path:
                if not path or int(math.sqrt((r - path[-1][0]) ** 2 + (c - path[-1][1]) ** 2)) == 1:
                    if carry_on(board, word, path + [(r, c)]):
                        return True
    return False

def find(board, word):
    return carry_on(board, word, [])

if __name__ == "__main__":
    import doctest
    doctest.testmod()
