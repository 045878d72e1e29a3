def top_k(numbers: list[int], k: int) -> list[int]:
    """Return the k largest numbers, largest first.

    >>> top_k([3, 1, 2], 2)
    [3, 2]
    >>> top_k([5], 3)
    [5]
    """
    if k < 0:
        raise ValueError("k cannot be negative")
    return sorted(numbers, reverse=True)[:k]
