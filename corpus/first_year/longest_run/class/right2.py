def longest_run(nums):
    runs = [0]
    i = 0
    while i < len(nums):
        j = i
        while j < len(nums) and nums[j] == nums[i]:
            j += 1
        runs.append(j - i)
        i = j
    return max(runs)
