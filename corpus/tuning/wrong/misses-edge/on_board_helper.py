def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def on_board(r, c):
    return r >= 0 and r < 5 and c > 0 and c < 5

def grow(board, word, path):
    if len(path) == len(word):
        return True
    r, c = path[-1]
    for a, b in [(r - 1, c), (r + 1, c), (r, c + 1), (r, c - 1)]:
        if on_board(a, b) and (a, b) not in path and board[a][b] == word[len(path)]:
            if grow(board, word, path + [(a, b)]):
                return True
    return False

def find(board, word):
    return any(grow(board, word, [(r, c)]) for r in range(5) for c in range(5) if board[r][c] == word[0])
