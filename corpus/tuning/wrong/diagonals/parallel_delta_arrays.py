DX = [0, 1, 0, -1, -1]
DY = [1, 0, -1, 0, -1]

def dfs(board, word, x, y, n, vis):
    if n == len(word):
        return True
    if x < 0 or y < 0 or x > 4 or y > 4 or vis[y * 5 + x] or board[y][x] != word[n]:
        return False
    vis[y * 5 + x] = True
    for d in range(len(DX)):
        if dfs(board, word, x + DX[d], y + DY[d], n + 1, vis):
            return True
    vis[y * 5 + x] = False
    return False

def find(board, word):
    for x in range(5):
        for y in range(5):
            if dfs(board, word, x, y, 0, [False] * 25):
                return True
    return False
