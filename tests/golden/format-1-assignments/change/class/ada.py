price = int(input("How much is it? "))
paid = 0
while paid < price:
    print("due:", price - paid)
    coin = int(input("Insert a coin: "))
    if coin == 5 or coin == 10 or coin == 25:
        paid += coin
print("change: ", paid - price)
