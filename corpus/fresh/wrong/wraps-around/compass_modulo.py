SIZE = 5
COMPASS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def on_board(r, c):
    return 0 <= r < SIZE and 0 <= c < SIZE


def walk(board, word, r, c, trail):
    # trail holds the tiles before this one
    if board[r][c] != word[len(trail)]:
        return False
    if len(trail) == len(word) - 1:
        return True
    trail.append((r, c))
    for heading in "NESW":
        dr, dc = COMPASS[heading]
        nr, nc = (r + dr) % SIZE, (c + dc) % SIZE
        if on_board(nr, nc) and (nr, nc) not in trail:
            if walk(board, word, nr, nc, trail):
                return True
    trail.pop()
    return False


def find(board, word):
    for r in range(SIZE):
        for c in range(SIZE):
            if walk(board, word, r, c, []):
                return True
    return False
