def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    pool = []
    for row in board:
        pool.extend(row)
    for letter in word:
        if letter in pool:
            pool.remove(letter)
        else:
            print(letter, "is not there")
            return False
    return True
