def find(board, word):
    lines = []
    for row in board:
        lines.append("".join(row))
    for col in zip(*board):
        lines.append("".join(col))
    for line in lines:
        if word in line or word in line[::-1]:
            return True
    return False
