def top_k(numbers, k):
    best = []
    for _ in range(k):
        best.append(max(numbers))
        numbers.remove(best[-1])
    return best
