def neighbours(row, col):
    spots = [(row, col - 1), (row + 1, col), (row, col + 1), (row - 1, col)]
    return [(r, c) for r, c in spots if r in range(5) and c in range(5)]


def extend(board, word, trail, tried):
    if len(trail) == len(word):
        return True
    row, col = trail[-1]
    for r, c in neighbours(row, col):
        if board[r][c] == word[len(trail)] and (r, c) not in trail + tried:
            if extend(board, word, trail + [(r, c)], tried):
                return True
    return False


def find(board, word):
    answer = False
    tried = []
    for row in range(4, -1, -1):
        for col in range(5):
            if board[row][col] == word[0]:
                tried.append((row, col))
                if extend(board, word, [(row, col)], tried):
                    answer = True
    return answer
