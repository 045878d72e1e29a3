def find(board, word):
    cells = [(y, x) for y in range(5) for x in range(5)]
    here = {(y, x) for y, x in cells if board[y][x] == word[0]}
    for letter in word[1:]:
        reached = set()
        for y, x in cells:
            if board[y][x] == letter:
                if here & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}:
                    reached.add((y, x))
        here = reached
    return bool(here)
