def crawl(grid, word, r, c):
    if grid[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    grid = [row[:] for row in grid]
    grid[r][c] = "-"
    moves = []
    if r >= 0:
        moves.append((r - 1, c))
    if r < 4:
        moves.append((r + 1, c))
    if c > 0:
        moves.append((r, c - 1))
    if c < 4:
        moves.append((r, c + 1))
    return any(crawl(grid, word[1:], a, b) for a, b in moves)


def find(board, word):
    return any(crawl(board, word, r, c) for r in range(5) for c in range(5))
