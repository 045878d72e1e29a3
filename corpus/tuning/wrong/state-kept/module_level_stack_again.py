todo = []

def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word):
    for r in range(5):
        for c in range(5):
            todo.append((r, c, word, []))
    while todo:
        r, c, left, path = todo.pop()
        if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in path and board[r][c] == left[0]:
            print("matched", left[0], r, c)
            if len(left) == 1:
                return True
            for a, b in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
                todo.append((a, b, left[1:], path + [(r, c)]))
    return False
