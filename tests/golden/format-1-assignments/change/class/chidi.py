due = int(input())
while due != 0:
    print("Due:", due)
    coin = int(input())
    if coin in [5, 10, 25]:
        due = due - coin
print("Change:", due)
