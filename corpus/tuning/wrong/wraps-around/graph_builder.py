from collections import defaultdict

def find(board, word):
    edges = defaultdict(list)
    for n in range(25):
        if n >= 5:
            edges[n].append(n - 5)
        if n < 20:
            edges[n].append(n + 5)
        if n % 5 != 0:
            edges[n].append(n - 1)
        if n not in (4, 9, 14, 24):
            edges[n].append(n + 1)

    def walk(n, rest, path):
        if n in path or board[n // 5][n % 5] != rest[0]:
            return False
        return len(rest) == 1 or any(walk(m, rest[1:], path + [n]) for m in edges[n])

    return any(walk(n, word, []) for n in range(25))
