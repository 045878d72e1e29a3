total = 0
count = 0
while True:
    text = input("Mark? ")
    if text == "done":
        break
    mark = int(text)
    if mark < 0:
        continue
    total += mark
    count += 1
if count == 0:
    print("No marks")
else:
    print(f"Average: {total / count:.1f}")
