grades = []
g = input()
while g != "done":
    if int(g) >= 0:
        grades.append(g)
    g = input()
avg = sum(grades) / len(grades)
if grades == []:
    print("No marks")
else:
    print("Average:", round(avg))
