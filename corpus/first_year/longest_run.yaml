config: {function: longest_run}
reference: |
  def longest_run(items):
      best = run = 0
      previous = None
      for item in items:
          run = run + 1 if item == previous else 1
          best = max(best, run)
          previous = item
      return best
shown:
  - call: longest_run([])
  - call: longest_run([4])
  - call: longest_run([1, 1, 2])
  - call: longest_run([1, 2, 2, 2])
  - call: longest_run([3, 3, 1, 3, 3, 3, 2])
  - call: longest_run([1, 2, 3])
  - call: longest_run([0, 0, 5, 5])
hidden:
  - call: longest_run([7, 7, 7, 7])
  - call: longest_run([2, 2, 2, 1, 1, 2])
  - call: longest_run([0])
right:
  - |
    def longest_run(lst):
        if len(lst) == 0:
            return 0
        longest = 1
        count = 1
        for i in range(1, len(lst)):
            if lst[i] == lst[i - 1]:
                count += 1
            else:
                count = 1
            if count > longest:
                longest = count
        return longest
  - |
    def longest_run(nums):
        runs = [0]
        i = 0
        while i < len(nums):
            j = i
            while j < len(nums) and nums[j] == nums[i]:
                j += 1
            runs.append(j - i)
            i = j
        return max(runs)
  - |
    def longest_run(a):
        if not a:
            return 0
        lengths = []
        n = 1
        for i in range(len(a) - 1):
            if a[i] == a[i + 1]:
                n = n + 1
            else:
                lengths.append(n)
                n = 1
        lengths.append(n)
        return max(lengths)
  - |
    def run_from(values, start):
        size = 0
        for v in values[start:]:
            if v != values[start]:
                break
            size += 1
        return size

    def longest_run(values):
        top = 0
        for k in range(len(values)):
            top = max(top, run_from(values, k))
        return top
  - |
    def longest_run(xs):
        last = None
        cur = 0
        most = 0
        for x in xs:
            if x == last:
                cur += 1
            else:
                cur = 1
                last = x
            if cur > most:
                most = cur
        return most
wrong:
  - |
    def longest_run(l):
      # keep all the streaks
      streaks = []
      c = 1
      for k in range(len(l)-1):
        if l[k] == l[k+1]:
          c += 1  # same again
        else:
          streaks.append(c)
          c = 1
      return max(streaks)
  - |
    def longest_run(numbers):
        """Longest streak."""
        record = 0
        streak = 0
        for p in range(len(numbers)):
            if numbers[p] == numbers[p - 1]:
                streak += 1
            if streak > record:
                record = streak
        return record
  - |
    def longest_run(data):
        prev = 0
        now = 0
        ans = 0
        for d in data:
            if d == prev:
                now += 1
            else:
                ans = now
                now = 0
            prev = d
        return ans
  - |
    def count(seq, pos):
    	total = 0
    	for e in seq:
    		if e == seq[pos]:
    			total += 1
    	return total

    def longest_run(seq):
    	m = 0
    	for i in range(len(seq)):
    		m = max(m, count(seq, i))
    	return m
  - |
    def longest_run(s):
        out = []
        a = 0
        while a < len(s):
            b = a
            while s[b] == s[a]:
                b += 1
            out.append(b)
            a = b
        return max(out)
  - |
    def longest_run(items):
        counts = {}
        for item in items:
            counts[item] = counts.get(item, 0) + 1
        return max(counts.values())
  - |
    def longest_run(li):
        big = 1
        run = 1
        for i in range(1, len(li)):
            if li[i] == li[i-1]:
                run += 1
            else:
                if run > big:
                    big = run
                run = 1
        return big
