def beside(n):
    if n % 5 != 0:
        yield n - 1
    if n % 5 != 4:
        yield n + 1
    if n - 5 >= 0:
        yield n - 5
    if n + 5 < 5:
        yield n + 5


def find(board, word):
    flat = sum(board, [])
    level = [(n,) for n in range(25) if flat[n] == word[0]]
    for ch in word[1:]:
        level = [p + (m,) for p in level for m in beside(p[-1]) if flat[m] == ch and m not in p]
    return len(level) > 0
