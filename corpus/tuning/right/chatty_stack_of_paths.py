def find(board, word):
    stack = [[(r, c)] for r in range(5) for c in range(5)]
    while stack:
        path = stack.pop()
        r, c = path[-1]
        if board[r][c] != word[len(path) - 1]:
            continue
        print("so far:", word[:len(path)], path)
        if len(path) == len(word):
            return True
        for spot in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if min(spot) >= 0 and max(spot) < 5 and spot not in path:
                stack.append(path + [spot])
    print(word, "is not on the board")
    return False
