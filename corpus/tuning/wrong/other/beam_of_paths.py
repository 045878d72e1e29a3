LIMIT = 200

def find(board, word):
    beam = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    for ch in word[1:]:
        wider = []
        for p in beam:
            r, c = p[-1]
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == ch and (a, b) not in p:
                    wider.append(p + [(a, b)])
        beam = wider[:LIMIT]
    return len(beam) > 0
