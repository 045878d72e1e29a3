SIZE = 5

def neighbours(r, c):
    for d in (1, -1):
        yield r, (c + d) % SIZE
        yield (r + d) % SIZE, c

def find(board, word):
    def match(cells, k, used):
        return k == len(word) or any(
            match(neighbours(r, c), k + 1, used | {(r, c)})
            for r, c in cells if board[r][c] == word[k] and (r, c) not in used)
    return match([(r, c) for c in range(SIZE) for r in range(SIZE)], 0, set())
