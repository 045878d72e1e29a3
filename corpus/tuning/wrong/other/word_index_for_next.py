def follow(board, word, letter, path):
    if len(path) == len(word):
        return True
    wanted = word[word.index(letter) + 1]
    r, c = path[-1]
    for a, b in [(r - 1, c), (r + 1, c), (r, c + 1), (r, c - 1)]:
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == wanted:
            if follow(board, word, wanted, path + [(a, b)]):
                return True
    return False

def find(board, word):
    return any(follow(board, word, word[0], [(r, c)]) for r in range(5) for c in range(5) if board[r][c] == word[0])
