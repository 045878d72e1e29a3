def main():
    s = 0
    k = 0
    x = input("mark: ")
    while x != "done":
        y = int(x)
        if y > 0:
            s = s + y
        k = k + 1
        x = input("mark: ")
    print("Average: %.1f" % (s / k))

main()
