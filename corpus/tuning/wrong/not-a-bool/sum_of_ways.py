def ways(board, word, r, c, used):
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[0]:
        return 0
    if len(word) == 1:
        return 1
    return sum(ways(board, word[1:], r + dr, c + dc, used | {(r, c)})
               for dr, dc in [(-1, 0), (0, -1), (1, 0), (0, 1)])


def find(board, word):
    return sum(ways(board, word, r, c, set()) for r in range(5) for c in range(5))
