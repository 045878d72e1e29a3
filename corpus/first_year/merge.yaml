# Merge two sorted lists into a new sorted list, without sort() or sorted().
config: {function: merge}
reference: |
  def merge(a, b):
      result = []
      i = j = 0
      while i < len(a) and j < len(b):
          if a[i] <= b[j]:
              result.append(a[i])
              i += 1
          else:
              result.append(b[j])
              j += 1
      return result + a[i:] + b[j:]
hooks: |
  def valid(a, b):
      return a == sorted(a) and b == sorted(b)
forbid: [sorted, sort]
shown:
  - call: merge([], [])
  - call: merge([1, 4], [])
  - call: merge([], [2, 3])
  - call: merge([1, 3, 5], [2, 4, 6])
  - call: merge([7, 8], [1, 2, 3])
  - call: merge([1, 2, 2], [2, 9])
  - call: merge([-4, 0, 10, 12], [5])
hidden:
  - call: merge([3], [3])
  - call: merge([-9, -2, 6], [-5, -3, 0, 20, 21])
right:
  - |
    def merge(a, b):
        out = []
        while a and b:
            if a[0] < b[0]:
                out.append(a[0])
                a = a[1:]
            else:
                out.append(b[0])
                b = b[1:]
        return out + a + b
  - |
    def merge(list1, list2):
        if list1 == []:
            return list2
        elif list2 == []:
            return list1
        elif list1[0] < list2[0]:
            return [list1[0]] + merge(list1[1:], list2)
        else:
            return [list2[0]] + merge(list1, list2[1:])
  - |
    def merge(a, b):
        both = a + b
        new = []
        while both:
            smallest = both[0]
            for x in both:
                if x < smallest:
                    smallest = x
            both.remove(smallest)
            new.append(smallest)
        return new
  - |
    def merge(a, b):
        c = a + b
        for i in range(len(c)):
            for j in range(len(c) - 1):
                if c[j] > c[j + 1]:
                    c[j], c[j + 1] = c[j + 1], c[j]
        return c
  - |
    def merge(first, second):
        merged = []
        x = 0
        y = 0
        while x < len(first) and y < len(second):
            if first[x] < second[y]:
                merged.append(first[x])
                x = x + 1
            else:
                merged.append(second[y])
                y = y + 1
        while x < len(first):
            merged.append(first[x])
            x = x + 1
        while y < len(second):
            merged.append(second[y])
            y = y + 1
        return merged
  - |
    def merge(a, b):
        lst = a + b
        answer = []
        for i in range(len(lst)):
            answer.append(min(lst))
            lst.remove(min(lst))
        return answer
  - |
    def merge(a, b):
        result = a.copy()
        for num in b:
            pos = 0
            while pos < len(result) and result[pos] < num:
                pos += 1
            result.insert(pos, num)
        return result
  - |
    def merge(a, b):
        a = list(a)
        b = list(b)
        res = []
        while len(a) > 0 and len(b) > 0:
            if a[0] <= b[0]:
                res.append(a.pop(0))
            else:
                res.append(b.pop(0))
        res.extend(a)
        res.extend(b)
        return res
  - |
    def merge(l1, l2):
        # put each one where it goes
        new_list = l1[:]
        for item in l2:
            for i in range(len(new_list)):
                if item < new_list[i]:
                    new_list.insert(i, item)
                    break
            else:
                new_list.append(item)
        return new_list
  - |
    def merge(a, b):
        i, j = 0, 0
        c = []
        while i < len(a) or j < len(b):
            if i == len(a):
                c += [b[j]]
                j += 1
            elif j == len(b):
                c += [a[i]]
                i += 1
            elif a[i] < b[j]:
                c += [a[i]]
                i += 1
            else:
                c += [b[j]]
                j += 1
        return c
  - |
    def smallest(numbers):
        low = numbers[0]
        for n in numbers:
            if n < low:
                low = n
        return low

    def merge(a, b):
        pile = a + b
        done = []
        while pile != []:
            low = smallest(pile)
            done.append(low)
            pile.remove(low)
        return done
  - |
    def merge(a, b):
        total = a + b
        n = len(total)
        for i in range(n):
            for j in range(i + 1, n):
                if total[j] < total[i]:
                    temp = total[i]
                    total[i] = total[j]
                    total[j] = temp
        return total
  - |
    def merge(a, b):
        if len(a) == 0 or len(b) == 0:
            return a + b
        if a[-1] > b[-1]:
            return merge(a[:-1], b) + [a[-1]]
        return merge(a, b[:-1]) + [b[-1]]
  - |
    def merge(a, b):
        output = []
        k = 0
        for value in a:
            while k < len(b) and b[k] < value:
                output.append(b[k])
                k += 1
            output.append(value)
        output += b[k:]
        return output
  - |
    def merge(A, B):
      C = []
      for e in A:
        C.append(e)
      for e in B:
        C.append(e)
      swapped = True
      while swapped == True:
        swapped = False
        for k in range(1, len(C)):
          if C[k-1] > C[k]:
            C[k-1], C[k] = C[k], C[k-1]
            swapped = True
      return C
  - |
    def merge(a, b):
        """Return one sorted list."""
        left = 0
        right = 0
        final = []
        while True:
            if left == len(a):
                return final + b[right:]
            if right == len(b):
                return final + a[left:]
            if a[left] > b[right]:
                final.append(b[right])
                right += 1
            else:
                final.append(a[left])
                left += 1

    print(merge([1, 3], [2]))
  - |
    def merge(a, b):
        r = a
        for x in b:
            r = [y for y in r if y <= x] + [x] + [y for y in r if y > x]
        return r
  - |
    def merge(a, b):
        everything = a + b
        ordered = []
        while len(everything) != 0:
            big = max(everything)
            ordered.append(big)
            everything.remove(big)
        ordered.reverse()
        return ordered
  - |
    def merge(xs, ys):
        zs = xs + ys
        for i in range(1, len(zs)):
            j = i
            while j > 0 and zs[j - 1] > zs[j]:
                zs[j - 1], zs[j] = zs[j], zs[j - 1]
                j -= 1
        return zs
  - |
    def merge(a, b):
        if not a:
            return b
        if not b:
            return a
        m = []
        i = 0
        j = 0
        while i < len(a) and j < len(b):
            if a[i] < b[j]:
                m = m + [a[i]]
                i += 1
            elif a[i] > b[j]:
                m = m + [b[j]]
                j += 1
            else:
                m = m + [a[i], b[j]]
                i += 1
                j += 1
        if i < len(a):
            m = m + a[i:]
        else:
            m = m + b[j:]
        return m
wrong:
  - |
    def merge(a, b):
        new = []
        i = 0
        j = 0
        while i < len(a) and j < len(b):
            if a[i] < b[j]:
                new.append(a[i])
                i += 1
            else:
                new.append(b[j])
                j += 1
        return new
  - |
    def merge(a, b):
        result = []
        for i in range(len(a)):
            if a[i] < b[i]:
                result.append(a[i])
                result.append(b[i])
            else:
                result.append(b[i])
                result.append(a[i])
        return result
  - |
    def merge(lst1, lst2):
        lst = lst1 + lst2
        for i in range(len(lst)):
            if lst[i] > lst[i+1]:
                lst[i] = lst[i+1]
                lst[i+1] = lst[i]
        return lst
  - |
    def merge(a, b):
        c = a + b
        d = []
        for x in c:
            d.append(min(c))
            c.remove(min(c))
        print(d)
  - |
    def merge(a, b):
        if a[0] < b[0]:
            return [a[0]] + merge(a[1:], b)
        else:
            return [b[0]] + merge(a, b[1:])
  - |
    def merge(a, b):
        combined = a.extend(b)
        final = []
        while combined:
            small = combined[0]
            for n in combined:
                if n > small:
                    small = n
            final.append(small)
            combined.remove(smal)
        return final
  - |
    def merge(a, b):
        return a + b
  - |
    def merge(a, b):
        ans = []
        while len(a) > 0 or len(b) > 0:
            if a[0] < b[0]:
                ans.append(a[0])
                a = a[1:]
            elif a[0] > b[0]:
                ans.append(b[0])
                b = b[1:]
        return ans
  - |
    def merge(one, two):
        three = list(one)
        for number in two:
            for i in range(len(three)):
                if number < three[i]:
                    three.insert(i, number)
        return three
  - |
    def merge(a, b):
        p = 0
        q = 0
        out = []
        while p < len(a) and q < len(b):
            if a[p] <= b[q]:
                out.append(a[p])
            else:
                out.append(b[q])
            p += 1
            q += 1
        out.append(a[p:])
        out.append(b[q:])
        return out
  - |
    def merge(a, b)
        all = a + b
        sorted_list = []
        while len(all) > 1:
            m = min(all)
            sorted_list.append(m)
            all.remove(m)
            return sorted_list
  - |
    def merge(a, b):
        result = []
        i = 0
        j = 0
        while i < len(a) and j < len(b):
            if a[i] < b[j]:
                result.append(a[i])
                i = i + 1
            # not sure what to do here
  - |
    def merge(a, b):
        if a == []:
            return []
        if b == []:
            return []
        if a[0] <= b[0]:
            return a[0] + merge(a[1:], b)
        if a[0] > b[0]:
            return b[0] + merge(a, b[1:])
  - |
    def merge(a, b):
        merged = []
        for x in a:
            for y in b:
                if x < y and x not in merged:
                    merged.append(x)
                elif y not in merged:
                    merged.append(y)
        return merged
  - |
    def merge(a, b):
        nums = a + b
        for i in range(0, len(nums) - 1):
            low = i
            for j in range(i, len(nums) - 1):
                if nums[j] < nums[i]:
                    low = j
            nums[i], nums[low] = nums[low], nums[i]
        return numbs
