def find(board, word):
    for row in board:
        row.append("")
    board.append([""] * len(board[0]))

    def go(y, x, rest, seen):
        if board[y][x] != rest[0] or (y, x) in seen:
            return False
        return len(rest) == 1 or any(
            go(y + dy, x + dx, rest[1:], seen | {(y, x)})
            for dy, dx in [(0, -1), (0, 1), (-1, 0), (1, 0)])

    return any(go(y, x, word, set()) for y in range(5) for x in range(5))
