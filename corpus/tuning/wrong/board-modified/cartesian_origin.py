def find(board, word):
    # y goes upwards, like in maths class
    board.reverse()
    trails = [[(x, y)] for x in range(5) for y in range(5) if board[y][x] == word[0]]
    while trails:
        t = trails.pop()
        if len(t) == len(word):
            return True
        x, y = t[-1]
        for a, b in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
            if 0 <= a <= 4 and 0 <= b <= 4 and board[b][a] == word[len(t)] and (a, b) not in t:
                trails.append(t + [(a, b)])
    return False
