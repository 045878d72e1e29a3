def routes(board, word, y, x, seen):
    if 0 <= y < 5 and 0 <= x < 5 and (y, x) not in seen and board[y][x] == word[0]:
        seen = seen + [(y, x)]
        if len(word) == 1:
            yield seen
        else:
            for a, b in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                yield from routes(board, word[1:], a, b, seen)


def find(board, word):
    return any(routes(board, word, y, x, []) for y in range(5) for x in range(5))
