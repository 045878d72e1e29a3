STEP = {"E": (0, 1), "N": (-1, 0), "W": (0, -1), "S": (1, 0)}
BACK = {"E": "W", "W": "E", "N": "S", "S": "N", "": ""}

def travel(board, r, c, word, heading):
    if not (0 <= r < 5 and 0 <= c < 5) or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    for name, (dr, dc) in STEP.items():
        if name != BACK[heading] and travel(board, r + dr, c + dc, word[1:], name):
            return True
    return False

def find(board, word):
    return any(travel(board, r, c, word, "") for c in range(5) for r in range(5))
