def longest_run(numbers):
    """Longest streak."""
    record = 0
    streak = 0
    for p in range(len(numbers)):
        if numbers[p] == numbers[p - 1]:
            streak += 1
        if streak > record:
            record = streak
    return record
