def check(board, word, i, r, c, taken):
    if (r, c) not in taken or taken[r, c] or board[r][c] != word[i]:
        return False
    taken[r, c] = True
    if i == len(word) - 1:
        return True
    for dr, dc in [(1, 0), (-1, 0), (0, -1), (0, 1)]:
        if check(board, word, i + 1, r + dr, c + dc, taken):
            return True
    taken[r, c] == False
    return False

def find(board, word):
    for n in range(25):
        taken = {(r, c): False for r in range(5) for c in range(5)}
        if check(board, word, 0, n // 5, n % 5, taken):
            return True
    return False
