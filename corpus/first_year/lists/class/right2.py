def dedupe(a):
    out = []
    for i in range(len(a)):
        if a[i] in a[:i]:
            continue
        out += [a[i]]
    return out

def top(a, n):
    rest = list(a)
    ordered = []
    while rest:
        largest = rest[0]
        for e in rest:
            if e > largest:
                largest = e
        rest.remove(largest)
        ordered.append(largest)
    return ordered[:n]
