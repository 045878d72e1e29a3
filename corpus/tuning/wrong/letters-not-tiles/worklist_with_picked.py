def find(board, word):
    work = [(r, c, [word[0]]) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while work:
        r, c, picked = work.pop()
        if len(picked) == len(word):
            return True
        for a, b in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
            if 0 <= a < 5 and 0 <= b < 5:
                letter = board[a][b]
                if letter == word[len(picked)] and letter not in picked:
                    work.append((a, b, picked + [letter]))
    return False
