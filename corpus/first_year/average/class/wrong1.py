t = 0
c = 0
while True:
    word = input("Next: ")
    if word == "done":
        break
    m = int(word)
    t += m
    c += 1
# all read
if c == 0:
    print("No marks")
else:
    print("The average is", t // c)
