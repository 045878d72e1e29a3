def reaches(board, rest, path):
    if not rest:
        return True
    y, x = path[-1]
    return any(reaches(board, rest[1:], path + [(a, b)])
               for a, b in [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
               if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == rest[0])


def find(board, word):
    starts = [(y, x) for y in range(5) for x in range(5) if board[y][x] == word[0]]
    return starts and any(reaches(board, word[1:], [s]) for s in starts)
