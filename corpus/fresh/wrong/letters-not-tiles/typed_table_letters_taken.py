# I numbered the squares 0-24 on paper and wrote down what touches what
TOUCHES = {
    0: [1, 5],
    1: [0, 2, 6],
    2: [1, 3, 7],
    3: [2, 4, 8],
    4: [3, 9],
    5: [0, 6, 10],
    6: [1, 5, 7, 11],
    7: [2, 6, 8, 12],
    8: [3, 7, 9, 13],
    9: [4, 8, 14],
    10: [5, 11, 15],
    11: [6, 10, 12, 16],
    12: [7, 11, 13, 17],
    13: [8, 12, 14, 18],
    14: [9, 13, 19],
    15: [10, 16, 20],
    16: [11, 15, 17, 21],
    17: [12, 16, 18, 22],
    18: [13, 17, 19, 23],
    19: [14, 18, 24],
    20: [15, 21],
    21: [16, 20, 22],
    22: [17, 21, 23],
    23: [18, 22, 24],
    24: [19, 23],
}


def spell(letters, rest, square, taken):
    if rest == "":
        return True
    for other in TOUCHES[square]:
        if letters[other] not in taken and letters[other] == rest[0]:
            if spell(letters, rest[1:], other, taken + [letters[other]]):
                return True
    return False


def find(board, word):
    letters = []
    for row in board:
        letters.extend(row)
    for square in range(25):
        if letters[square] == word[0] and spell(letters, word[1:], square, [word[0]]):
            return True
    return False
