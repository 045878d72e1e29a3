def longest_run(xs):
    last = None
    cur = 0
    most = 0
    for x in xs:
        if x == last:
            cur += 1
        else:
            cur = 1
            last = x
        if cur > most:
            most = cur
    return most
