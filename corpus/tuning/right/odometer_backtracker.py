MOVES = [(1, 0), (0, 1), (0, -1), (-1, 0)]

def find(board, word):
    for n in range(25):
        if board[n % 5][n // 5] != word[0]:
            continue
        path = [(n % 5, n // 5)]
        tried = [0]
        while path:
            if len(path) == len(word):
                return True
            if tried[-1] == 4:
                path.pop()
                tried.pop()
                continue
            dy, dx = MOVES[tried[-1]]
            tried[-1] += 1
            y, x = path[-1][0] + dy, path[-1][1] + dx
            if 0 <= y < 5 and 0 <= x < 5 and (y, x) not in path and board[y][x] == word[len(path)]:
                path.append((y, x))
                tried.append(0)
    return False
