def find(board, word):
    todo = [(r, c, ()) for r in range(5) for c in range(5)]
    while len(todo) > 0:
        r, c, before = todo.pop()
        if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in before:
            continue
        if board[r][c] == word[len(before)]:
            now = before + ((r, c),)
            if len(now) == len(word):
                return "True"
            todo += [(r - 1, c, now), (r + 1, c, now), (r, c - 1, now), (r, c + 1, now)]
    return "False"
