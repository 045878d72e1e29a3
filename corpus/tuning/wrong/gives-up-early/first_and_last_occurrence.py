def find(board, word):
    s = "".join("".join(row) + "|" for row in board)
    if word[0] not in s:
        return False

    def go(i, w, used):
        if i < 0 or i >= len(s) or i in used or s[i] != w[0]:
            return False
        if len(w) == 1:
            return True
        return any(go(i + d, w[1:], used + (i,)) for d in (6, -6, -1, 1))

    return go(s.find(word[0]), word, ()) or go(s.rfind(word[0]), word, ())
