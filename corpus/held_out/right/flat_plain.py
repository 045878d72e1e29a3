def next_to(n):
    result = []
    if n % 5 != 4:
        result.append(n + 1)
    if n % 5 != 0:
        result.append(n - 1)
    if n < 20:
        result.append(n + 5)
    if n >= 5:
        result.append(n - 5)
    return result

def spell(letters, left, n, taken):
    if not left:
        return True
    for m in next_to(n):
        if letters[m] == left[0] and m not in taken:
            if spell(letters, left[1:], m, taken + [m]):
                return True
    return False

def find(board, word):
    letters = "".join("".join(row) for row in board)
    for n in range(25):
        if letters[n] == word[0] and spell(letters, word[1:], n, [n]):
            return True
    return False
