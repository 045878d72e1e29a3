def find(board, word):
    agenda = [((r, c), word[1:], frozenset()) for r in range(5) for c in range(5)
              if board[r][c] == word[0]]
    while agenda:
        (r, c), rest, used = agenda.pop()
        if not rest:
            return True
        for p in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
            if p not in used and 0 <= p[0] < 5 and 0 <= p[1] < 5 and board[p[0]][p[1]] == rest[0]:
                agenda.append((p, rest[1:], used | {p}))
    return False
