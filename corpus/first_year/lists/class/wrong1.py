def dedupe(l):
    r = []
    for e in l:
        if l.count(e) == 1:
            r.append(e)
    return r

def top(l, k):
    l = l[:]
    r = []
    for i in range(k):
        m = max(l)
        r.append(m)
    return r
