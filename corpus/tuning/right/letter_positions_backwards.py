from collections import defaultdict


def find(board, word):
    where = defaultdict(list)
    for n in range(25):
        where[board[n // 5][n % 5]].append(divmod(n, 5))
    if any(word.count(ch) > len(where[ch]) for ch in word):
        return False
    chain = []

    def place(k):
        if k < 0:
            return True
        for r, c in where[word[k]]:
            if (r, c) in chain:
                continue
            if chain and (r - chain[-1][0]) ** 2 + (c - chain[-1][1]) ** 2 != 1:
                continue
            chain.append((r, c))
            if place(k - 1):
                return True
            chain.pop()
        return False

    return place(len(word) - 1)
