def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find_from(board, word, y, x, seen):
    if y < 0 or y > 4 or x < 0 or x > 4:
        return False
    if board[y][x] != word[0] or (y, x) in seen:
        return False
    if len(word) == 1:
        return True
    seen.add((y, x))
    return (find_from(board, word[1:], y, x + 1, seen) or find_from(board, word[1:], y, x - 1, seen)
            or find_from(board, word[1:], y + 1, x, seen) or find_from(board, word[1:], y - 1, x, seen))

def find(board, word):
    for y in range(5):
        for x in range(5):
            if find_from(board, word, y, x, set()):
                return True
    return False

if __name__ == "__main__":
    import doctest
    doctest.testmod()
