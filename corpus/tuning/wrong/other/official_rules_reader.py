MIN_LENGTH = 3

def find(board, word):
    if len(word) < MIN_LENGTH:
        return False
    todo = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while todo:
        p = todo.pop()
        if len(p) == len(word):
            return True
        r, c = p[-1]
        for a, b in (r, c - 1), (r + 1, c), (r - 1, c), (r, c + 1):
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in p and board[a][b] == word[len(p)]:
                todo.append(p + [(a, b)])
    return False
