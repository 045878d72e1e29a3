def around(board, y, x, used):
    return {board[a][b]: (a, b)
            for a, b in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in used}


def finish(board, rest, pos, used):
    if not rest:
        return True
    options = around(board, *pos, used)
    return rest[0] in options and finish(board, rest[1:], options[rest[0]], used | {pos})


def find(board, word):
    return any(finish(board, word[1:], (y, x), set())
               for y in range(5) for x in range(5) if board[y][x] == word[0])
