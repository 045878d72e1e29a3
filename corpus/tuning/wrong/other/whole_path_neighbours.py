def find(board, word):
    def grow(blob):
        if len(blob) == len(word):
            return True
        for r in range(5):
            for c in range(5):
                if board[r][c] == word[len(blob)] and (r, c) not in blob:
                    if not blob or any(abs(r - a) + abs(c - b) == 1 for a, b in blob[-2:]):
                        if grow(blob + [(r, c)]):
                            return True
        return False

    return grow([])
