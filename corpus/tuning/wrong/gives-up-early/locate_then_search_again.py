def locate(board, letter):
    for c in range(5):
        for r in range(5):
            if board[r][c] == letter:
                return (r, c)

def find(board, word):
    start = locate(board, word[0])
    if start is None:
        return False
    stack = [[start]]
    while stack:
        p = stack.pop()
        if len(p) == len(word):
            return True
        r, c = p[-1]
        for a, b in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in p and board[a][b] == word[len(p)]:
                stack.append(p + [(a, b)])
    return False
