def searchNeighbours(board, word, row, col, pos, isUsed):
    if pos == len(word):
        return True
    for dRow, dCol in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        r = row + dRow
        c = col + dCol
        if 0 <= r < 5 and 0 <= c < 5 and not isUsed[r][c] and board[r][c] == word[pos]:
            isUsed[r][c] = True
            if searchNeighbours(board, word, r, c, pos + 1, isUsed):
                return True
            isUsed[r][c] = False
    return False

def find(board, word):
    isUsed = [[False] * 5 for i in range(5)]
    for row in range(5):
        for col in range(5):
            if board[row][col] == word[0]:
                isUsed[row][col] = True
                if searchNeighbours(board, word, row, col, 1, isUsed):
                    return True
    return False
