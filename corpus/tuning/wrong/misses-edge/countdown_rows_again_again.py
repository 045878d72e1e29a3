def chase(board, word, r, c, seen):
    if (r, c) in seen or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    for a, b in [(r, c - 1), (r - 1, c), (r + 1, c), (r, c + 1)]:
        if 0 <= a <= 4 and 0 <= b <= 4 and chase(board, word[1:], a, b, seen | {(r, c)}):
            return True
    return False

def find(board, word):
    for r in range(4, 0, -1):
        print("row", r)
        for c in range(5):
            if chase(board, word, r, c, set()):
                return True
    return False
