MOVES = {"N": (-1, 0), "NE": (-1, 1), "E": (0, 1), "SE": (1, 1),
         "S": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, -1)}

def travel(board, word, r, c, been):
    if word == "":
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in been or board[r][c] != word[0]:
        return False
    for name, (dr, dc) in MOVES.items():
        print("going", name)
        if travel(board, word[1:], r + dr, c + dc, been | {(r, c)}):
            return True
    return False

def find(board, word):
    return any(travel(board, word, r, c, set()) for c in range(5) for r in range(5))
