def find(board, word):
    for x0 in range(4, -1, -1):
        for y0 in range(5):
            stack = [(x0, y0, 0)]
            trail = {}
            while len(stack) != 0:
                x, y, depth = stack.pop()
                if x < 0 or y < 0 or x >= 5 or y >= 5:
                    continue
                trail = {spot: d for spot, d in trail.items() if d != depth}
                if board[y][x] != word[depth] or (x, y) in trail:
                    continue
                if depth + 1 == len(word):
                    return True
                trail[(x, y)] = depth
                for a, b in (x, y - 1), (x + 1, y), (x - 1, y), (x, y + 1):
                    if 0 <= a < 5 and 0 <= b < 5 and board[b][a] == word[depth + 1]:
                        stack.append((a, b, depth + 1))
    return False
