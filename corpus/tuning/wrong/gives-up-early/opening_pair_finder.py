def adjacent(n):
    return [m for m in range(25) if abs(n // 5 - m // 5) + abs(n % 5 - m % 5) == 1]

def find(board, word):
    t = sum(board, [])
    if len(word) == 1:
        return word in t

    def rest(path):
        if len(path) == len(word):
            return True
        return any(rest(path + [m]) for m in adjacent(path[-1]) if m not in path and t[m] == word[len(path)])

    for n in range(24, -1, -1):
        if t[n] == word[0] and word[1] in [t[m] for m in adjacent(n)]:
            return rest([n])
    return False
