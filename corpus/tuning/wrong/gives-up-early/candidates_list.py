def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def helper(board, word, path):
    if word == "":
        return True
    r, c = path[-1]
    around = [(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)]
    good = [(a, b) for a, b in around if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == word[0] and (a, b) not in path]
    print("candidates", good)
    if len(good) == 0:
        return False
    return helper(board, word[1:], path + [good[0]])

def find(board, word):
    return any(helper(board, word[1:], [(r, c)]) for r in range(5) for c in range(5) if board[r][c] == word[0])

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
