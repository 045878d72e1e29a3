config: {function: dedupe}
reference: |
  def dedupe(items):
      return list(dict.fromkeys(items))


  def top(items, k):
      return sorted(items, reverse=True)[:k]
shown:
  - call: dedupe([])
  - call: dedupe([1, 1])
  - call: dedupe([3, 1, 3, 2, 1])
  - call: dedupe([2, 2, 2, 5])
  - call: top([], 0)
  - call: top([1, 5, 3], 2)
  - call: top([4, 4, 1, 9], 3)
  - call: top([2, 7], 0)
  - call: top([2, 7], 5)
hidden:
  - call: dedupe([5, 4, 5, 5, 4, 0])
  - call: top([-3, -1, -2], 2)
right:
  - |
    def dedupe(lst):
        new = []
        for x in lst:
            if x not in new:
                new.append(x)
        return new

    def top(lst, k):
        lst = lst[:]
        result = []
        while lst and len(result) < k:
            biggest = max(lst)
            result.append(biggest)
            lst.remove(biggest)
        return result
  - |
    def dedupe(a):
        out = []
        for i in range(len(a)):
            if a[i] in a[:i]:
                continue
            out += [a[i]]
        return out

    def top(a, n):
        rest = list(a)
        ordered = []
        while rest:
            largest = rest[0]
            for e in rest:
                if e > largest:
                    largest = e
            rest.remove(largest)
            ordered.append(largest)
        return ordered[:n]
  - |
    def dedupe(values):
        seen = set()
        kept = []
        for v in values:
            if v not in seen:
                kept.append(v)
                seen.add(v)
        return kept

    def top(values, k):
        b = values.copy()
        for i in range(len(b)):
            for j in range(len(b) - 1):
                if b[j] < b[j + 1]:
                    b[j], b[j + 1] = b[j + 1], b[j]
        return b[:k]
wrong:
  - |
    def dedupe(l):
        r = []
        for e in l:
            if l.count(e) == 1:
                r.append(e)
        return r

    def top(l, k):
        l = l[:]
        r = []
        for i in range(k):
            m = max(l)
            r.append(m)
        return r
  - |
    def dedupe(nums):
        return list(dict.fromkeys(nums))

    def top(nums, k):
        todo = list(nums)
        done = []
        best = 0
        while todo:
            for n in todo:
                if n > best:
                    best = n
                done.append(best)
            todo.remove(best)
        return done
  - |
    def dedupe(xs):
        for x in xs:
            if xs.count(x) > 1:
                xs.remove(x)
        return xs

    def top(xs, k):
        return sorted(xs)[::-1][:k]
  - |
    def dedupe(items):
        res = []
        for i in range(len(items)):
            if items[i] != items[i - 1]:
                res.append(items[i])
        return res

    def top(items, k):
        c = items.copy()
        for j in range(len(c) - 1):
            if c[j] < c[j + 1]:
                c[j] = c[j + 1]
                c[j + 1] = c[j]
        return c[:k]
