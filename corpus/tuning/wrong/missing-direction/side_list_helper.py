def sides(x, y):
    out = []
    if x < 4:
        out.append((x + 1, y))
    if y < 0:
        out.append((x, y - 1))
    if x > 0:
        out.append((x - 1, y))
    if y < 4:
        out.append((x, y + 1))
    return out

def find(board, word):
    pile = [[(x, y)] for x in range(5) for y in range(5) if board[y][x] == word[0]]
    while pile:
        p = pile.pop()
        if len(p) == len(word):
            return True
        pile.extend(p + [(x, y)] for x, y in sides(*p[-1]) if (x, y) not in p and board[y][x] == word[len(p)])
    return False
