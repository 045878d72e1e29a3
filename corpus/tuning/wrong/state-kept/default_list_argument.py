def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def helper(board, word, r, c, path=[]):
    if word == "":
        return True
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in path or board[r][c] != word[0]:
        return False
    path.append((r, c))
    for a, b in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
        if helper(board, word[1:], a, b):
            return True
    path.pop()
    return False

def find(board, word):
    return any(helper(board, word, r, c) for r in range(5) for c in range(5))
