def main():
    due = int(input("Price: "))
    while due > 0:
        print("Due:", due)
        due -= int(input("Coin: "))
    print("Change:", -due)


if __name__ == "__main__":
    main()
