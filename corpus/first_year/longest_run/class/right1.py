def longest_run(lst):
    if len(lst) == 0:
        return 0
    longest = 1
    count = 1
    for i in range(1, len(lst)):
        if lst[i] == lst[i - 1]:
            count += 1
        else:
            count = 1
        if count > longest:
            longest = count
    return longest
