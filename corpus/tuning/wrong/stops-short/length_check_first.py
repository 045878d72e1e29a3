def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find_from(board, word, y, x, seen):
    if y < 0 or y > 4 or x < 0 or x > 4 or (y, x) in seen:
        return False
    if len(word) == 1:
        return True
    if board[y][x] != word[0]:
        return False
    return any(find_from(board, word[1:], a, b, seen | {(y, x)}) for a, b in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)])

def find(board, word):
    return any(find_from(board, word, y, x, set()) for y in range(5) for x in range(5))

if __name__ == "__main__":
    import doctest
    doctest.testmod()
