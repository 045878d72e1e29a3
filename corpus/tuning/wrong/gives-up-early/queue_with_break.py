def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word):
    queue = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while queue:
        path = queue.pop(0)
        if len(path) == len(word):
            return True
        for dr, dc in [(0, -1), (0, 1), (-1, 0), (1, 0)]:
            r, c = path[-1][0] + dr, path[-1][1] + dc
            if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in path and board[r][c] == word[len(path)]:
                queue.append(path + [(r, c)])
                break
    return False
