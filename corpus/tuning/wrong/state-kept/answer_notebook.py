notebook = {}

def find(board, word):
    def go(r, c, k, used):
        if k == len(word):
            return True
        if r < 0 or c < 0 or r > 4 or c > 4 or (r, c) in used or board[r][c] != word[k]:
            return False
        return any(go(r + a, c + b, k + 1, used | {(r, c)}) for a, b in [(0, -1), (0, 1), (1, 0), (-1, 0)])

    if word not in notebook:
        notebook[word] = any(go(r, c, 0, set()) for r in range(5) for c in range(5))
    return notebook[word]
