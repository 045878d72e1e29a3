def longest_run(items):
    best = run = 0
    previous = None
    for item in items:
        run = run + 1 if item == previous else 1
        best = max(best, run)
        previous = item
    return best
