def longest_run(data):
    prev = 0
    now = 0
    ans = 0
    for d in data:
        if d == prev:
            now += 1
        else:
            ans = now
            now = 0
        prev = d
    return ans
