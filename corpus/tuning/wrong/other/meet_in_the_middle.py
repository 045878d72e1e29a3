def arms(board, path, letters):
    if not letters:
        yield path
        return
    r, c = path[-1]
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == letters[0]:
            yield from arms(board, path + [(a, b)], letters[1:])

def find(board, word):
    mid = len(word) // 2
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[mid]:
                for left in arms(board, [(r, c)], word[:mid][::-1]):
                    if any(arms(board, left[::-1], word[mid + 1:mid + 9])):
                        return True
    return False
