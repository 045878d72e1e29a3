def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word):
    size = len(board)
    stack = [[(r, c)] for r in range(size) for c in range(size) if board[r][c] == word[0]]
    while stack:
        path = stack.pop()
        if len(path) == len(word):
            return True
        for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            r = (path[-1][0] + dr) % size
            c = (path[-1][1] + dc) % size
            if (r, c) not in path and board[r][c] == word[len(path)]:
                stack.append(path + [(r, c)])
    return False
