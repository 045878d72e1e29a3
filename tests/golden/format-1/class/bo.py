def top_k(numbers, k):
    if k < 0:
        raise ValueError("negative")
    return sorted(set(numbers))[::-1][:k]
