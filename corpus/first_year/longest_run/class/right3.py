def longest_run(a):
    if not a:
        return 0
    lengths = []
    n = 1
    for i in range(len(a) - 1):
        if a[i] == a[i + 1]:
            n = n + 1
        else:
            lengths.append(n)
            n = 1
    lengths.append(n)
    return max(lengths)
