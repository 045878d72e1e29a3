# A program reads a number of days, at least one, and then a whole temperature for each. It prints
# the highest temperature and how many days were below zero.
reference: |
  days = int(input())
  temperatures = []
  for _ in range(days):
      temperatures.append(int(input()))
  frosty = 0
  for temperature in temperatures:
      if temperature < 0:
          frosty += 1
  print("Highest:", max(temperatures))
  print("Frost days:", frosty)
shown:
  - stdin: [1, 5]
  - stdin: [3, 4, 12, 9]
  - stdin: [3, -4, -1, -7]
  - stdin: [4, 0, -2, 3, 0]
  - stdin: [2, 8, -3]
hidden:
  - stdin: [1, -6]
  - stdin: [5, -1, 2, -10, 2, 11]
right:
  - |
    n = int(input())
    highest = -1000
    frost = 0
    for i in range(n):
        t = int(input())
        if t > highest:
            highest = t
        if t < 0:
            frost = frost + 1
    print("Highest:", highest)
    print("Frost days:", frost)
  - |
    temps = [int(input()) for i in range(int(input()))]
    print(f"Highest: {max(temps)}")
    print(f"Frost days: {len([t for t in temps if t < 0])}")
  - |
    days = int(input("Days? "))
    count = 0
    cold = 0
    best = None
    while count < days:
        temp = int(input("Temperature? "))
        if best == None or temp > best:
            best = temp
        if temp < 0:
            cold += 1
        count += 1
    print("Highest: " + str(best))
    print("Frost days: " + str(cold))
  - |
    def main():
        number = int(input())
        values = []
        below = 0
        for day in range(number):
            value = int(input())
            values.append(value)
            if value < 0:
                below += 1
        print("Highest:", max(values))
        print("Frost days:", below)

    main()
  - |
    n = int(input())
    top = int(input())
    frosts = 0
    if top < 0:
        frosts = 1
    for i in range(n - 1):
        x = int(input())
        top = max(top, x)
        if x < 0:
            frosts += 1
    print("Highest:", top)
    print("Frost days:", frosts)
  - |
    total = input()
    total = int(total)
    all_days = []
    freezing = []
    for d in range(0, total):
        reading = input()
        reading = int(reading)
        all_days.append(reading)
        if reading < 0:
            freezing.append(reading)
    all_days.sort()
    print("Highest:", all_days[-1])
    print("Frost days:", len(freezing))
  - |
    def read():
        lst = []
        n = int(input())
        while len(lst) < n:
            lst.append(int(input()))
        return lst

    def count_frost(lst):
        c = 0
        for x in lst:
            if x < 0:
                c += 1
        return c

    data = read()
    print("Highest:", max(data))
    print("Frost days:", count_frost(data))
  - |
    left = int(input())
    high = float("-inf")
    neg = 0
    while left > 0:
      t = int(input())
      if t < 0:
        neg = neg + 1
      if t >= high:
        high = t
      left = left - 1
    print("Highest: {}".format(high))
    print("Frost days: {}".format(neg))
  - |
    n = int(input())
    f = 0
    for i in range(n):
        t = int(input())
        if i == 0:
            m = t
        elif t > m:
            m = t
        if t <= -1:
            f += 1
    print('Highest:', m)
    print('Frost days:', f)
  - |
    # Weather
    numDays = int(input("How many days? "))
    temps = []
    for i in range(1, numDays + 1):
        temps = temps + [int(input("Day? "))]
    maxTemp = temps[0]
    frostDays = 0
    for i in range(len(temps)):
        if temps[i] > maxTemp:
            maxTemp = temps[i]
        if temps[i] < 0:
            frostDays += 1
    print("Highest:", maxTemp)
    print("Frost days:", frostDays)
  - |
    a = int(input())
    b = []
    for c in range(a):
        b.append(int(input()))
    print("Highest: %d" % max(b))
    print("Frost days: %d" % sum(1 for d in b if d < 0))
  - |
    def main():
        days = int(input())
        warmest = -273
        frost_days = 0
        for _ in range(days):
            degrees = int(input())
            if degrees > warmest:
                warmest = degrees
            if degrees < 0:
                frost_days += 1
        print(f"Highest: {warmest}")
        print(f"Frost days: {frost_days}")

    if __name__ == "__main__":
        main()
  - |
    n = int(input())
    warm = []
    cold = []
    for i in range(n):
        t = int(input())
        if t >= 0:
            warm.append(t)
        else:
            cold.append(t)
    print("Highest:", max(warm + cold))
    print("Frost days:", len(cold))
  - |
    amount = int(input())
    i = 1
    first = True
    count = 0
    while i <= amount:
        num = int(input())
        if first or num > biggest:
            biggest = num
            first = False
        if num < 0:
            count = count + 1
        i = i + 1
    print("Highest:", biggest)
    print("Frost days:", count)
  - |
    days = int(input())
    l = []
    while True:
        l.append(int(input()))
        if len(l) == days:
            break
    l = sorted(l, reverse=True)
    print("Highest:", l[0])
    k = 0
    for e in l:
        if e < 0:
            k += 1
    print("Frost days:", k)
  - |
    n = int(input())
    hottest = -999
    icy = 0
    for x in range(n):
        text = input()
        if text.startswith("-"):
            icy += 1
        if int(text) > hottest:
            hottest = int(text)
    print("Highest: " + str(hottest) + "\nFrost days: " + str(icy))
  - |
    def highest(numbers):
        h = numbers[0]
        for n in numbers:
            if n > h:
                h = n
        return h

    size = int(input())
    numbers = []
    for i in range(size):
        numbers.append(int(input()))
    negatives = list(filter(lambda n: n < 0, numbers))
    print("Highest:", highest(numbers))
    print("Frost days:", len(negatives))
  - |
    D = int(input())
    T = [0] * D
    F = 0
    for i in range(D):
        T[i] = int(input())
        F += T[i] < 0
    print("Highest:", max(T))
    print("Frost days:", F)
  - |
    days = int(input())
    not_frost = 0
    record = None
    for day in range(days):
        today = int(input())
        if record is None:
            record = today
        else:
            if today > record:
                record = today
        if today >= 0:
            not_frost += 1
    print("Highest:", record)
    print("Frost days:", days - not_frost)
  - |
    count = int(input())
    week = ()
    for n in range(count):
        week += (int(input()),)
    frost = 0
    index = 0
    while index < len(week):
        if week[index] < 0:
            frost += 1
        index += 1
    maximum = max(week)
    print("Highest:", maximum)
    print("Frost days:", frost)
wrong:
  - |
    days = int(input())
    high = 0
    frost = 0
    for i in range(days):
        temp = int(input())
        if temp > high:
            high = temp
        elif temp <= 0:
            frost += 1
    print("Highest:", high)
    print("Frost days:", frost)
  - |
    n = input()
    temps = []
    for i in range(n):
        temps.append(input())
    count = 0
    for t in temps:
        if t < 0:
            count + 1
    print("Highest:", max(temps))
    print("Frost days:", count)
  - |
    n = int(input())
    for i in range(n):
        biggest = -100
        cold = 0
        t = int(input())
        if t > biggest:
            biggest = t
        if t < 0:
            cold = cold + 1
    print("Highest: " + biggest)
    print("Frost days: " + cold)
  - |
    days = int(input("How many days? "))
    lst = []
    for d in range(1, days):
        lst.append(float(input("Temp? ")))
    below = 0
    for x in lst:
        if x < 0:
            below += 1
    print("Highest:", max(lst))
    print("Frost Days:", below)
  - |
    a = int(input())
    b = int(input())
    c = int(input())
    print("Highest:", max(a, b, c))
    if a < 0 or b < 0 or c < 0:
        print("Frost days: 1")
  - |
    def main():
        n = int(input())
        values = []
        frosts = 0
        for i in range(n):
            v = int(input())
            values.append(v)
        if v < 0:
            frosts += 1
        print("Highest:", max(values))
        print("Frost days:", frosts)
  - |
    num = int(input())
    i = 0
    maximum = -999
    freezing = 0
    while i < num:
        t = int(input())
        if t > maximum:
            t = maximum
        if t < 0:
            freezing += t
    print("Highest:", maximum)
    print("Frost days:", freezing)
  - |
    n = int(input())
    temps = []
    for i in range(n):
        temps.append(int(input()))
    print("Highest:", max(temps))
  - |
    days = int(input())
    previous = 0
    count = 0
    for day in range(days):
        today = int(input())
        if today > previous:
            highest = today
        previous = today
        if today < 0:
            count += 1
        print("Highest:", highest)
        print("Frost days:", count)
  - |
    n = int(input())
    readings = []
    for i in range(n)
        readings.append(int(input())
    readings.sort()
    frost = 0
    for r in readings:
        if r < 0:
            frost = 1
    print("Highest:", readings[0])
    print("Frost days:", frost)
  - |
    total = int(input())
    numbers = input().split()
    top = max(numbers)
    neg = 0
    for x in numbers:
        if int(x) < 0:
            neg += 1
    print("Highest:", top)
    print("Frost days:", neg)
  - |
    def frost(temps):
        for t in temps:
            count = 0
            if t < 0:
                count += 1
        print(count)

    days = int(input())
    temps = []
    for i in range(days):
        temps.append(int(input()))
    print("Highest:", max(temps))
    print("Frost days:", frost(temps))
  - |
    n = int(input())
    max = 0
    list = []
    for i in range(n):
        list = list.append(int(input()))
    for i in list:
        if i < 0:
            frostdays += 1
    print("Highest:", max(list))
    print("Frost days:", frostdays)
  - |
    d = int(input())
    hot = int(input())
    f = 0
    for k in range(d):
        x = int(input())
        if x > hot:
            hot = x
        if x < 0:
            f = f + 1
    print("The highest is", hot)
    print("Frost days:", f)
  - |
    days = int(input())
    temperatures = []
    cold_days = []
    for i in range(days):
        temperature = int(input())
        if temperature < 0:
            cold_days.append(temperature)
        else:
            temperatures.append(temperature)
    print("Highest:", max(temperatures))
    print("Frost days:", cold_days)
