def next_to(i, j):
    cells = []
    for a in (-1, 0, 1):
        for b in (-1, 0, 1):
            if abs(a) != abs(b) and -1 <= i + a < 5 and -1 < j + b < 5:
                cells.append([i + a, j + b])
    return cells


def check(board, word, pos, i, j):
    if board[i][j] != word[pos]:
        return False
    if pos == len(word) - 1:
        return True
    saved = board[i][j]
    board[i][j] = None
    answer = False
    for cell in next_to(i, j):
        if check(board, word, pos + 1, cell[0], cell[1]):
            answer = True
            break
    board[i][j] = saved
    return answer


def find(board, word):
    i = 0
    while i < 5:
        j = 0
        while j < 5:
            if check(board, word, 0, i, j):
                return True
            j += 1
        i += 1
    return False
