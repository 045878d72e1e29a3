def find(board, word):
    for n in range(25):
        r, c = divmod(n, 5)
        if board[r][c] != word[0]:
            continue
        line = [(r, c)]
        for ch in word[1:]:
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == ch and (a, b) not in line:
                    r, c = a, b
                    line.append((a, b))
                    break
            else:
                break
        if len(line) == len(word):
            return True
    return False
