def find(board, word):
    queue = [(r, c, word[0]) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while queue:
        r, c, spelled = queue.pop(0)
        if spelled == word:
            return True
        for a, b in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
            if 0 <= a < 5 and 0 <= b < 5:
                letter = board[a][b]
                if letter not in spelled and word.startswith(spelled + letter):
                    queue.append((a, b, spelled + letter))
    return False
