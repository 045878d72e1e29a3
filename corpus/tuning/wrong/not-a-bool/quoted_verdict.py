def find(board, word):
    def good(r, c, n, used):
        if n == len(word):
            return True
        if r in (-1, 5) or c in (-1, 5) or (r, c) in used or board[r][c] != word[n]:
            return False
        return any(good(r + a, c + b, n + 1, used + [(r, c)]) for a, b in [(0, -1), (1, 0), (-1, 0), (0, 1)])

    answer = "False"
    for n in range(25):
        if good(n % 5, n // 5, 0, []):
            answer = "True"
    return answer
