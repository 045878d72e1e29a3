import copy


def search(board, word, y, x):
    if y < 0 or y > 4 or x < 0 or x > 4:
        return False
    if board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    new_board = copy.deepcopy(board)
    new_board[y][x] = None
    return (search(new_board, word[1:], y - 1, x) or search(new_board, word[1:], y, x + 1)
            or search(new_board, word[1:], y + 1, x) or search(new_board, word[1:], y, x - 1))


def find(board, word):
    for y in range(5):
        for x in range(5):
            if search(board, word, y, x):
                return True
    return False
