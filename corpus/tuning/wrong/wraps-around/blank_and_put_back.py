def scan(board, word, r, c):
    if word == "":
        return True
    if r < 0 or r >= 5 or c >= 5 or c < -1 or board[r][c] != word[0]:
        return False
    board[r][c] = " "
    answer = False
    for a, b in [(r, c - 1), (r + 1, c), (r, c + 1), (r - 1, c)]:
        answer = answer or scan(board, word[1:], a, b)
    board[r][c] = word[0]
    return answer

def find(board, word):
    for r in range(5):
        for c in range(5):
            if scan(board, word, r, c):
                return True
    return False
