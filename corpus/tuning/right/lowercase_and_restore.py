from collections import Counter

def find(board, word):
    if Counter(word) - Counter(sum(board, [])):
        print("not enough letters for", word)
        return False

    def dfs(r, c, k):
        if not (0 <= r <= 4 and 0 <= c <= 4) or board[r][c] != word[k]:
            return False
        if k + 1 == len(word):
            return True
        board[r][c] = board[r][c].lower()
        try:
            return dfs(r - 1, c, k + 1) or dfs(r, c + 1, k + 1) or dfs(r + 1, c, k + 1) or dfs(r, c - 1, k + 1)
        finally:
            board[r][c] = board[r][c].upper()

    return any(dfs(r, c, 0) for r in (2, 1, 3, 0, 4) for c in (2, 1, 3, 0, 4))
