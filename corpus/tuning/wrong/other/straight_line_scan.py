def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word):
    for r in range(5):
        for c in range(5):
            for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
                text = ""
                for k in range(len(word)):
                    if 0 <= r + dr * k < 5 and 0 <= c + dc * k < 5:
                        text += board[r + dr * k][c + dc * k]
                if text == word:
                    return True
    return False

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
