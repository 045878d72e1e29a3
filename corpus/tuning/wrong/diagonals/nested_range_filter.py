def neighbours(y, x):
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            if dy != dx and 0 <= y + dy < 5 and 0 <= x + dx < 5:
                yield y + dy, x + dx


def find(board, word):
    stack = [((y, x),) for y in range(5) for x in range(5) if board[y][x] == word[0]]
    while stack:
        path = stack.pop()
        if len(path) == len(word):
            return True
        for y, x in neighbours(*path[-1]):
            if (y, x) not in path and board[y][x] == word[len(path)]:
                stack.append(path + ((y, x),))
    return False
