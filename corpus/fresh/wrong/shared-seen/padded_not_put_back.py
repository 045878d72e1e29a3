def add_border(board):
    top = ["#"] * 7
    return [top] + [["#"] + row + ["#"] for row in board] + [top[:]]


def hunt(grid, word, row, col):
    letter = grid[row][col]
    if letter != word[0]:
        return False
    if len(word) == 1:
        return True
    grid[row][col] = "."
    down = hunt(grid, word[1:], row + 1, col)
    up = down or hunt(grid, word[1:], row - 1, col)
    left = up or hunt(grid, word[1:], row, col - 1)
    right = left or hunt(grid, word[1:], row, col + 1)
    return right


def find(board, word):
    grid = add_border(board)
    for row in range(1, 6):
        for col in range(1, 6):
            if hunt(grid, word, row, col):
                return True
    return False
