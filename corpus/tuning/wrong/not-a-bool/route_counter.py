def count(board, word, r, c, used):
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in used or board[r][c] != word[0]:
        return 0
    if len(word) == 1:
        return 1
    return max(count(board, word[1:], r + a, c + b, used | {(r, c)})
               for a, b in [(1, 0), (-1, 0), (0, 1), (0, -1)])

def find(board, word):
    return max(count(board, word, r, c, set()) for r in range(5) for c in range(5))
