import doctest


def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]


def find(board, word, path=()):
    """Can word be spelled on board?

    >>> b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
    >>> find(b, "NOON"), find(b, "CANON")
    (True, False)
    """
    if len(path) == len(word):
        return True
    for y in range(5):
        for x in range(5):
            if board[y][x] != word[len(path)] or (y, x) in path:
                continue
            if not path or abs(y - path[-1][0]) + abs(x - path[-1][1]) == 1:
                if find(board, word, path + ((y, x),)):
                    return True
    return False

doctest.testmod()
