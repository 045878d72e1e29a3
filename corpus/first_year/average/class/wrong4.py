total = 0
for i in range(3):
    total += int(input())
print("Average:", total / 3)
