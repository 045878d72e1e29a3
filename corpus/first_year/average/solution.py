marks = []
while (line := input()) != "done":
    if int(line) >= 0:
        marks.append(int(line))
print(f"Average: {sum(marks) / len(marks):.1f}" if marks else "No marks")
