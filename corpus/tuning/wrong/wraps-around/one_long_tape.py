def find(board, word):
    tape = "".join(ch for row in board for ch in row)
    paths = [[i] for i in range(25) if tape[i] == word[0]]
    while paths:
        p = paths.pop()
        if len(p) == len(word):
            return True
        for jump in (5, 1, -5, -1):
            n = p[-1] + jump
            if 0 <= n < 25 and n not in p and tape[n] == word[len(p)]:
                paths.append(p + [n])
    return False
