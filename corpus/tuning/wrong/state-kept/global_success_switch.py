success = False

def wander(board, word, x, y, been):
    global success
    if word == "":
        success = True
    elif 0 <= x < 5 and 0 <= y < 5 and (x, y) not in been and board[y][x] == word[0]:
        wander(board, word[1:], x + 1, y, been + [(x, y)])
        wander(board, word[1:], x, y + 1, been + [(x, y)])
        wander(board, word[1:], x - 1, y, been + [(x, y)])
        wander(board, word[1:], x, y - 1, been + [(x, y)])

def find(board, word):
    for x in range(5):
        for y in range(5):
            wander(board, word, x, y, [])
    return success
