nums = []
s = input()
while s != "done":
    if int(s) >= 0:
        nums.append(int(s))
    s = input()
if len(nums) > 0:
    print("Average:", round(sum(nums) / len(nums), 1))
else:
    print("No marks")
