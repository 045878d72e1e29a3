def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    for row in range(5):
        for col in range(5):
            todo = [(row, col, 0)]
            visited = set()
            while todo:
                r, c, i = todo.pop()
                if (r, c) in visited or board[r][c] != word[i]:
                    continue
                if i + 1 == len(word):
                    return True
                visited.add((r, c))
                for a, b in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
                    if 0 <= a < 5 and 0 <= b < 5:
                        todo.append((a, b, i + 1))
    return False
