from collections import deque


todo = deque()


def find(board, word):
    for n in range(25):
        y, x = n // 5, n % 5
        if board[y][x] == word[0]:
            todo.append((y, x, 1, {(y, x)}))
    while todo:
        y, x, matched, used = todo.pop()
        if matched == len(word):
            return True
        for y2, x2 in [(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)]:
            if y2 not in range(5) or x2 not in range(5):
                continue
            if (y2, x2) in used:
                continue
            if board[y2][x2] == word[matched]:
                todo.append((y2, x2, matched + 1, used | {(y2, x2)}))
    return False
