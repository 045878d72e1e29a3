def walk(board, rest, row, col, used):
    print("at", row, col, "need", rest, "used", sorted(used))
    if board[row][col] != rest[0] or (row, col) in used:
        return False
    if len(rest) == 1:
        print("got it!")
        return True
    for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
        if 0 <= r < 5 and 0 <= c < 5:
            if walk(board, rest[1:], r, c, used | {(row, col)}):
                return True
    return False


def find(board, word):
    return any(walk(board, word, r, c, frozenset()) for r in range(5) for c in range(5))
