def scan(board, word, i, j, seen):
    if i < 0 or i > 4 or j < 0 or j > 4 or (i, j) in seen:
        return False
    if board[i][j] != word[0]:
        return False
    if len(word) == 1:
        return True
    seen = seen.union([(i, j)])
    north = scan(board, word[1:], i - 1, j, seen)
    south = scan(board, word[1:], i + 1, j, seen)
    west = scan(board, word[1:], i, j - 1, seen)
    east = scan(board, word[1:], i, j + 1, seen)
    return north or south or west or west


def find(board, word):
    return any(scan(board, word, i, j, set()) for i in range(5) for j in range(5))
