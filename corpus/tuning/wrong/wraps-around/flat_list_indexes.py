def hop(tiles, word, i, used):
    if i < 0 or i > 24 or i in used or tiles[i] != word[0]:
        return False
    if len(word) == 1:
        return True
    for jump in (1, -1, 5, -5):
        if hop(tiles, word[1:], i + jump, used + [i]):
            return True
    return False

def find(board, word):
    tiles = sum(board, [])
    print(tiles)
    return any(hop(tiles, word, i, []) for i in range(25))
