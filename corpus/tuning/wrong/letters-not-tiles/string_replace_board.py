def spell(text, n, word):
    if text[n] != word[0]:
        return False
    if len(word) == 1:
        return True
    text = text.replace(text[n], ".")
    return any(spell(text, n + d, word[1:]) for d in (1, 6, -1, -6))


def find(board, word):
    text = "." * 6 + "".join("".join(row) + "." for row in board) + "." * 6
    return any(spell(text, n, word) for n in range(6, 36))
