def find(board, word):
    cells = "".join(map("".join, board))

    def near(i):
        return [j for j in range(24, -1, -1) if abs(i // 5 - j // 5) + abs(i % 5 - j % 5) == 1]

    def go(i, k, mask):
        if k == len(word):
            return True
        for j in near(i):
            if cells[j] == word[k] and not mask & (1 << j):
                mask |= 1 << j
                if go(j, k + 1, mask):
                    return True
        return False

    return any(go(i, 1, 1 << i) for i in range(25) if cells[i] == word[0])
