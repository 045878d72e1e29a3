def find(board, word):
    board.reverse()  # so that y goes up, like in maths
    grid = {x + y * 1j: board[y][x] for y in range(5) for x in range(5)}
    trails = [[z] for z in grid if grid[z] == word[0]]
    for ch in word[1:]:
        trails = [t + [t[-1] + d] for t in trails for d in (1j, 1, -1j, -1)
                  if grid.get(t[-1] + d) == ch and t[-1] + d not in t]
    if trails:
        board.reverse()
        return True
    return False
