import heapq


def top_k(numbers, k):
    if k < 0:
        raise ValueError(k)
    return heapq.nlargest(k, numbers)
