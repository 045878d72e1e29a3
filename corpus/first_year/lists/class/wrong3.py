def dedupe(xs):
    for x in xs:
        if xs.count(x) > 1:
            xs.remove(x)
    return xs

def top(xs, k):
    return sorted(xs)[::-1][:k]
