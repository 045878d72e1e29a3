def find(board, word):
    text = "." * 7 + "".join("." + "".join(row) + "." for row in board) + "." * 7

    def walk(s, at, rest):
        if rest == "":
            return True
        if s[at] != rest[0]:
            return False
        s = s[:at] + "." + s[at + 1:]
        return any(walk(s, at + d, rest[1:]) for d in (-1, -7, 1, 7))

    return any(walk(text, i, word) for i in sorted(range(49), key=lambda i: abs(i - 24)))
