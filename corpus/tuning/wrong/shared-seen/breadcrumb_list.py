def follow(board, todo, x, y, crumbs):
    if todo == "":
        return True
    if x not in range(5) or y not in range(5):
        return False
    if [x, y] in crumbs or board[y][x] != todo[0]:
        return False
    crumbs += [[x, y]]
    for nx, ny in [[x - 1, y], [x, y + 1], [x + 1, y], [x, y - 1]]:
        if follow(board, todo[1:], nx, ny, crumbs):
            return True
    return False

def find(board, word):
    return any(follow(board, word, x, y, []) for x in range(5) for y in range(5))
