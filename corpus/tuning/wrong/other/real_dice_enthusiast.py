def find(board, word):
    faces = word.replace("QU", "Q")

    def roll(r, c, k, used):
        if k == len(faces):
            return True
        if r not in range(5) or c not in range(5) or (r, c) in used:
            return False
        if board[r][c] != faces[k]:
            return False
        return any(roll(r + a, c + b, k + 1, used + [(r, c)]) for a, b in [(0, -1), (-1, 0), (0, 1), (1, 0)])

    return any(roll(r, c, 0, []) for c in range(5) for r in range(5))
