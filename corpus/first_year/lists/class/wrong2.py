def dedupe(nums):
    return list(dict.fromkeys(nums))

def top(nums, k):
    todo = list(nums)
    done = []
    best = 0
    while todo:
        for n in todo:
            if n > best:
                best = n
            done.append(best)
        todo.remove(best)
    return done
