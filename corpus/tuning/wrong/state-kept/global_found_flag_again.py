found = False

def search(board, word, r, c, seen):
    global found
    if word == "":
        found = True
    elif 0 <= r < 5 and 0 <= c < 5 and (r, c) not in seen and board[r][c] == word[0]:
        for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
            if not found:
                search(board, word[1:], a, b, seen + [(r, c)])

def find(board, word):
    for r in range(5):
        for c in range(5):
            search(board, word, r, c, [])
    return found
