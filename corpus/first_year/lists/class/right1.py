def dedupe(lst):
    new = []
    for x in lst:
        if x not in new:
            new.append(x)
    return new

def top(lst, k):
    lst = lst[:]
    result = []
    while lst and len(result) < k:
        biggest = max(lst)
        result.append(biggest)
        lst.remove(biggest)
    return result
