def find(board, word):
    visited = set()

    def dfs(y, x, i):
        if i == len(word):
            return True
        if not (0 <= y < 5 and 0 <= x < 5):
            return False
        found = False
        if (y, x) not in visited and board[y][x] == word[i]:
            visited.add((y, x))
            found = (dfs(y, x + 1, i + 1) or dfs(y + 1, x, i + 1)
                     or dfs(y, x - 1, i + 1) or dfs(y - 1, x, i + 1))
        visited.discard((y, x))
        return found

    return any(dfs(y, x, 0) for y in range(5) for x in range(5))
