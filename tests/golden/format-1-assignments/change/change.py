"""Take coins until the price is paid, then give the change."""

due = int(input("Price: "))
while due > 0:
    print(f"Due: {due}")
    coin = int(input("Coin: "))
    if coin in (5, 10, 25):
        due -= coin
print(f"Change: {-due}")
