def find(board, word):
    flat = [ch for row in board for ch in row]
    states = {(i, 1 << i) for i in range(25) if flat[i] == word[0]}
    for ch in word[1:]:
        new = set()
        for i, mask in states:
            for j, ok in ((i + 5, i < 20), (i - 1, i % 5), (i + 1, i % 5 < 4), (i - 5, i > 4)):
                if ok and flat[j] == ch and not mask >> j & 1:
                    new.add((j, mask | 1 << j))
        states = new
    return len(states) > 0
