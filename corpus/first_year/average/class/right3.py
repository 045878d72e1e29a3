def main():
    added = 0
    n = 0
    entry = input("> ")
    while entry != "done":
        value = float(entry)
        if value >= 0:
            added = added + value
            n = n + 1
        entry = input("> ")
    if n:
        print("Average: %.1f" % (added / n))
    else:
        print("No marks")

main()
