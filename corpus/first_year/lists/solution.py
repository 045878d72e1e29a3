def dedupe(items):
    return list(dict.fromkeys(items))


def top(items, k):
    return sorted(items, reverse=True)[:k]
