def longest_run(li):
    big = 1
    run = 1
    for i in range(1, len(li)):
        if li[i] == li[i-1]:
            run += 1
        else:
            if run > big:
                big = run
            run = 1
    return big
