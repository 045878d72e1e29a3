def longest_run(s):
    out = []
    a = 0
    while a < len(s):
        b = a
        while s[b] == s[a]:
            b += 1
        out.append(b)
        a = b
    return max(out)
