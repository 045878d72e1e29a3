def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find_from(board, word, y, x, seen):
    tile = board[y][x]
    if tile != word[0] or tile in seen:
        return False
    if len(word) == 1:
        return True
    for a, b in [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]:
        if 0 <= a < 5 and 0 <= b < 5 and find_from(board, word[1:], a, b, seen | {tile}):
            return True
    return False

def find(board, word):
    return any(find_from(board, word, y, x, set()) for y in range(5) for x in range(5))

if __name__ == "__main__":
    import doctest
    doctest.testmod()
