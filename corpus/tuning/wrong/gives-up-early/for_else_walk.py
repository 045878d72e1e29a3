def find(board, word):
    for start in range(25):
        y, x = divmod(start, 5)
        if board[y][x] != word[0]:
            continue
        path = [(y, x)]
        for letter in word[1:]:
            for a, b in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
                if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == letter:
                    y, x = a, b
                    path.append((y, x))
                    break
            else:
                break
        if len(path) == len(word):
            return True
    return False
