def dedupe(items):
    res = []
    for i in range(len(items)):
        if items[i] != items[i - 1]:
            res.append(items[i])
    return res

def top(items, k):
    c = items.copy()
    for j in range(len(c) - 1):
        if c[j] < c[j + 1]:
            c[j] = c[j + 1]
            c[j + 1] = c[j]
    return c[:k]
