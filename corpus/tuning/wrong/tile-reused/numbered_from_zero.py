def find(board, word):
    letters = sum(board, [])

    def extend(path):
        if len(path) == len(word):
            return True
        i = path[-1]
        for j in (i + 1, i - 5, i + 5, i - 1):
            if 0 <= j < 25 and (j // 5 == i // 5 or j % 5 == i % 5):
                if letters[j] == word[len(path)] and not any(k for k in path if k == j):
                    if extend(path + [j]):
                        return True
        return False

    return any(extend([i]) for i, ch in enumerate(letters) if ch == word[0])
