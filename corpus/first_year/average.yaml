reference: |
  marks = []
  while (line := input()) != "done":
      if int(line) >= 0:
          marks.append(int(line))
  print(f"Average: {sum(marks) / len(marks):.1f}" if marks else "No marks")
shown:
  - stdin: [done]
  - stdin: [4, done]
  - stdin: [1, 2, done]
  - stdin: [5, -1, 3, done]
  - stdin: [0, 9, 3, done]
hidden:
  - stdin: [-2, done]
  - stdin: [8, 8, 2, 6, done]
right:
  - |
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
  - |
    nums = []
    s = input()
    while s != "done":
        if int(s) >= 0:
            nums.append(int(s))
        s = input()
    if len(nums) > 0:
        print("Average:", round(sum(nums) / len(nums), 1))
    else:
        print("No marks")
  - |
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
wrong:
  - |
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
  - |
    scores = []
    answer = input()
    while answer != "done":
        answer = input()
        scores.append(int(answer))
    if len(scores) > 0:
        print("Average:", sum(scores) / len(scores))
    else:
        print("No marks")
  - |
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
  - |
    total = 0
    for i in range(3):
        total += int(input())
    print("Average:", total / 3)
  - |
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
