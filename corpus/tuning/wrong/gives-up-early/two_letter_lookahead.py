def find(board, word):
    flat = [ch for row in board for ch in row]

    def near(n):
        return [m for m in range(25) if abs(m // 5 - n // 5) + abs(m % 5 - n % 5) == 1]

    def go(path):
        if len(path) == len(word):
            return True
        return any(go(path + [m]) for m in near(path[-1])
                   if m not in path and flat[m] == word[len(path)])

    for n in range(25):
        if flat[n] == word[0]:
            if len(word) == 1 or word[1] in [flat[m] for m in near(n)]:
                return go([n])
    return False
