def dedupe(values):
    seen = set()
    kept = []
    for v in values:
        if v not in seen:
            kept.append(v)
            seen.add(v)
    return kept

def top(values, k):
    b = values.copy()
    for i in range(len(b)):
        for j in range(len(b) - 1):
            if b[j] < b[j + 1]:
                b[j], b[j + 1] = b[j + 1], b[j]
    return b[:k]
