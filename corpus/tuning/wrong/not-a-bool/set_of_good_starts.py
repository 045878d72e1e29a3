def fits(board, word, r, c, seen):
    if (r, c) in seen or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    for a, b in [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]:
        if 0 <= a < 5 and 0 <= b < 5 and fits(board, word[1:], a, b, seen + [(r, c)]):
            return True
    return False

def find(board, word):
    good = {(r, c) for r in range(5) for c in range(5) if fits(board, word, r, c, [])}
    print("good starts", good)
    return good and True
