def find(board, word):
    for x in range(5):
        for y in range(5):
            if board[y][x] != word[0]:
                continue
            queue = [(y, x, word[1:])]
            seen = [(y, x)]
            while len(queue) > 0:
                r, c, left = queue.pop(0)
                if left == "":
                    return True
                for a, b in [(r, c + 1), (r, c - 1), (r - 1, c), (r + 1, c)]:
                    if a in range(5) and b in range(5) and (a, b) not in seen and board[a][b] == left[0]:
                        seen.append((a, b))
                        queue.append((a, b, left[1:]))
    return False
