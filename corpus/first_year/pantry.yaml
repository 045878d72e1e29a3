# A Pantry counts items. `add` puts some in. `take` takes some out and returns True, or returns
# False and changes nothing if there are too few. `count` gives how many there are, 0 if none.
config: {function: Pantry}
reference: |
  class Pantry:
      def __init__(self):
          self.stock = {}

      def add(self, item, amount):
          self.stock[item] = self.count(item) + amount

      def take(self, item, amount):
          if self.count(item) < amount:
              return False
          self.stock[item] -= amount
          return True

      def count(self, item):
          return self.stock.get(item, 0)
shown:
  - script: "p = Pantry()\np.count('egg')"
  - script: "p = Pantry()\np.add('egg', 6)\np.count('egg')\np.count('jam')"
  - script: "p = Pantry()\np.add('egg', 6)\np.add('jam', 1)\np.add('egg', 2)\np.count('egg')\np.count('jam')"
  - script: "p = Pantry()\np.add('egg', 6)\np.take('egg', 4)\np.count('egg')"
  - script: "p = Pantry()\np.add('egg', 2)\np.take('egg', 3)\np.count('egg')\np.take('egg', 2)\np.count('egg')"
  - script: "p = Pantry()\nq = Pantry()\np.add('tea', 2)\nq.take('tea', 1)\np.count('tea')"
hidden:
  - script: "p = Pantry()\np.add('a', 1)\np.add('b', 5)\np.take('b', 5)\np.take('b', 1)\np.add('b', 2)\np.count('b')\np.count('a')"
right:
  - |
    class Pantry:
        def __init__(self):
            self.items = {}
        def add(self, item, amount):
            if item in self.items:
                self.items[item] += amount
            else:
                self.items[item] = amount
        def take(self, item, amount):
            if item in self.items and self.items[item] >= amount:
                self.items[item] -= amount
                return True
            else:
                return False
        def count(self, item):
            if item in self.items:
                return self.items[item]
            else:
                return 0
  - |
    class Pantry:
        def __init__(self):
            self.things = []
        def add(self, name, n):
            for i in range(n):
                self.things.append(name)
        def take(self, name, n):
            if self.things.count(name) < n:
                return False
            for i in range(n):
                self.things.remove(name)
            return True
        def count(self, name):
            return self.things.count(name)
  - |
    class Pantry:
        def __init__(self):
            self.names = []
            self.amounts = []
        def add(self, item, amount):
            if item not in self.names:
                self.names.append(item)
                self.amounts.append(0)
            self.amounts[self.names.index(item)] += amount
        def take(self, item, amount):
            if self.count(item) >= amount:
                self.amounts[self.names.index(item)] -= amount
                return True
            return False
        def count(self, item):
            if item not in self.names:
                return 0
            return self.amounts[self.names.index(item)]
  - |
    class Pantry(object):
        def __init__(self):
            self.food = dict()
        def count(self, food):
            try:
                return self.food[food]
            except KeyError:
                return 0
        def add(self, food, qty):
            self.food[food] = self.count(food) + qty
        def take(self, food, qty):
            left = self.count(food) - qty
            if left < 0:
                return False
            self.food[food] = left
            return True
  - |
    class Pantry:
        def __init__(self):
            self.shelf = []
        def add(self, item, amount):
            for pair in self.shelf:
                if pair[0] == item:
                    pair[1] += amount
                    return
            self.shelf.append([item, amount])
        def take(self, item, amount):
            for pair in self.shelf:
                if pair[0] == item and pair[1] >= amount:
                    pair[1] -= amount
                    return True
            return False
        def count(self, item):
            for pair in self.shelf:
                if pair[0] == item:
                    return pair[1]
            return 0
  - |
    class Pantry:
        def __init__(self):
            self.d = {}
        def add(self, k, v):
            self.d[k] = self.d.get(k, 0) + v
        def take(self, k, v):
            if self.d.get(k, 0) >= v:
                self.d[k] = self.d[k] - v
                return True
            return False
        def count(self, k):
            return self.d.get(k, 0)
  - |
    class Pantry:
      def __init__(self):
        self.contents = {}
      def add(self, item, amount):
        if item not in self.contents:
          self.contents[item] = 0
        self.contents[item] = self.contents[item] + amount
      def take(self, item, amount):
        if item not in self.contents:
          return False
        elif amount > self.contents[item]:
          return False
        else:
          self.contents[item] = self.contents[item] - amount
          return True
      def count(self, item):
        if item not in self.contents:
          return 0
        return self.contents[item]
  - |
    class Pantry:
        def __init__(self):
            self.log = []
        def add(self, item, amount):
            self.log.append((item, amount))
        def take(self, item, amount):
            if amount <= self.count(item):
                self.log.append((item, -amount))
                return True
            else:
                return False
        def count(self, item):
            total = 0
            for name, n in self.log:
                if name == item:
                    total += n
            return total
  - |
    from collections import defaultdict
    class Pantry:
        def __init__(self):
            self.store = defaultdict(int)
        def add(self, item, amount):
            self.store[item] += amount
        def take(self, item, amount):
            enough = self.store[item] >= amount
            if enough:
                self.store[item] -= amount
            return enough
        def count(self, item):
            return self.store[item]
  - |
    class Pantry:
        def __init__(self):
            self.inventory = {}
        def add(self, item, number):
            if item in self.inventory.keys():
                self.inventory[item] = self.inventory[item] + number
            else:
                self.inventory.update({item: number})
        def take(self, item, number):
            if item in self.inventory.keys():
                if self.inventory[item] >= number:
                    self.inventory[item] = self.inventory[item] - number
                    return True
            return False
        def count(self, item):
            for key in self.inventory:
                if key == item:
                    return self.inventory[key]
            return 0
  - |
    class Pantry:
        """Keeps food."""
        def __init__(self):
            self._items = {}
        def add(self, item, amount):
            self._items.setdefault(item, 0)
            self._items[item] += amount
        def take(self, item, amount):
            if self.count(item) < amount:
                return False
            self.add(item, -amount)
            return True
        def count(self, item):
            return self._items[item] if item in self._items else 0
  - |
    class Pantry:
        def __init__(self):
            self.lst = []
        def add(self, x, num):
            self.lst += [x] * num
        def count(self, x):
            c = 0
            for y in self.lst:
                if y == x:
                    c += 1
            return c
        def take(self, x, num):
            if self.count(x) >= num:
                while num > 0:
                    self.lst.remove(x)
                    num -= 1
                return True
            else:
                return False
  - |
    class Pantry:
        def __init__(self):
            self.stuff = {}
        def add(self, thing, how_many):
            old = 0
            if thing in self.stuff:
                old = self.stuff[thing]
            self.stuff[thing] = old + how_many
        def take(self, thing, how_many):
            if thing not in self.stuff or self.stuff[thing] < how_many:
                return False
            self.stuff[thing] -= how_many
            if self.stuff[thing] == 0:
                del self.stuff[thing]
            return True
        def count(self, thing):
            if thing in self.stuff:
                return self.stuff[thing]
            return 0
  - |
    class Pantry():
        def __init__(self):
            self.pantry = {}
        def has(self, item):
            return item in self.pantry
        def add(self, item, amount):
            if self.has(item) == False:
                self.pantry[item] = amount
            else:
                self.pantry[item] += amount
        def take(self, item, amount):
            if self.has(item) and self.pantry[item] - amount >= 0:
                self.pantry[item] -= amount
                return True
            return False
        def count(self, item):
            if self.has(item):
                return self.pantry[item]
            return 0
  - |
    class Pantry:
        def __init__(self):
            self.data = {}
        def add(self, item, amount):
            try:
                self.data[item] += amount
            except:
                self.data[item] = amount
        def take(self, item, amount):
            ok = False
            if item in self.data:
                if amount <= self.data[item]:
                    self.data[item] -= amount
                    ok = True
            return ok
        def count(self, item):
            result = 0
            if item in self.data:
                result = self.data[item]
            return result
  - |
    class Pantry:
        def __init__(self):
            self.added = {}
            self.taken = {}
        def add(self, item, amount):
            self.added[item] = self.added.get(item, 0) + amount
        def take(self, item, amount):
            if amount > self.count(item):
                return False
            else:
                self.taken[item] = self.taken.get(item, 0) + amount
                return True
        def count(self, item):
            return self.added.get(item, 0) - self.taken.get(item, 0)
  - |
    class Pantry:
        def __init__(self):
            self.rows = []
        def find(self, item):
            for i in range(len(self.rows)):
                if self.rows[i][0] == item:
                    return i
            return -1
        def add(self, item, amount):
            i = self.find(item)
            if i == -1:
                self.rows.append([item, amount])
            else:
                self.rows[i][1] += amount
        def take(self, item, amount):
            i = self.find(item)
            if i == -1 or self.rows[i][1] < amount:
                return False
            self.rows[i][1] -= amount
            return True
        def count(self, item):
            i = self.find(item)
            if i == -1:
                return 0
            return self.rows[i][1]
  - |
    class Pantry:
        def __init__(self):
            self.goods = {}

        def add(self, name, quantity):
            current = self.goods.get(name, 0)
            self.goods[name] = current + quantity

        def take(self, name, quantity):
            current = self.goods.get(name, 0)
            if current < quantity:
                return False
            else:
                self.goods[name] = current - quantity
                return True

        def count(self, name):
            current = self.goods.get(name, 0)
            return current

    mine = Pantry()
    mine.add("rice", 2)
    print(mine.count("rice"))
  - |
    class Pantry:
        def __init__(self):
            self.box = {}
        def add(self, a, b):
            if not a in self.box:
                self.box[a] = b
            elif a in self.box:
                self.box[a] += b
        def take(self, a, b):
            if a in self.box:
                if self.box[a] < b:
                    return False
                else:
                    self.box[a] -= b
                    return True
            else:
                return False
        def count(self, a):
            if self.box.get(a) == None:
                return 0
            else:
                return self.box.get(a)
  - |
    class Pantry:
        def __init__(self):
            self.all = ()
        def add(self, item, amount):
            self.all = self.all + (item,) * amount
        def take(self, item, amount):
            have = self.count(item)
            if have < amount:
                return False
            rest = tuple(x for x in self.all if x != item)
            self.all = rest + (item,) * (have - amount)
            return True
        def count(self, item):
            return len([x for x in self.all if x == item])
wrong:
  - |
    class Pantry:
        def __init__(self):
            self.items = {}
        def add(self, item, amount):
            self.items[item] = amount
        def take(self, item, amount):
            if self.items[item] > amount:
                self.items[item] -= amount
                return True
            return False
        def count(self, item):
            return self.items[item]
  - |
    class Pantry:
        food = {}
        def add(self, name, n):
            if name in self.food:
                self.food[name] += n
            else:
                self.food[name] = n
        def take(self, name, n):
            if name in self.food:
                self.food[name] -= n
                return True
            else:
                return False
        def count(self, name):
            return self.food.get(name)
  - |
    class Pantry:
        def __init__(self):
            stock = {}
        def add(self, item, amount):
            if item in stock:
                stock[item] += amount
            else:
                stock[item] = amount
        def take(self, item, amount):
            if item in stock and stock[item] >= amount:
                stock[item] -= amount
                return True
            return False
        def count(self, item):
            return stock.get(item, 0)
  - |
    class Pantry:
        def __init__(self):
            self.count = 0
        def add(self, item, amount):
            self.count += amount
        def take(self, item, amount):
            if self.count >= amount:
                self.count -= amount
                return True
            return False
        def count(self, item):
            return self.count
  - |
    class Pantry:
        def __init__(self):
            self.shelf = []
        def add(self, item, amount):
            self.shelf.append(item)
        def take(self, item, amount):
            if item in self.shelf:
                self.shelf.remove(item)
                return True
            else:
                return False
        def count(self, item):
            return self.shelf.count(item)
  - |
    class Pantry:
        def __init__(self):
            self.d = {}
        def add(self, item, amount):
            self.d[item] += amount
        def take(self, item, amount):
            if self.count(item) >= amount:
                self.d[item] - amount
                print(True)
            else:
                print(False)
        def count(self, item):
            if item in self.d:
                return self.d[item]
            else:
                return 0
  - |
    class Pantry:
        def _init_(self):
            self.things = {}
        def add(self, thing, num):
            self.things[thing] = self.things.get(thing, 0) + num
        def take(self, thing, num):
            if count(thing) < num:
                return False
            self.things[thing] -= num
        def count(self, thing):
            return self.things.get(thing, 0)
  - |
    class Pantry:
        def __init__(self):
            self.contents = {}
        def add(self, item, amount):
            if item not in self.contents:
                self.contents[item] = 0
            self.contents[item] += amount
        def take(self, item, amount):
            pass
        def count(self, item):
            if item in self.contents:
                return self.contents[item]
  - |
    class Pantry:
        def __init__(self):
            self.pairs = []
        def add(self, item, amount):
            self.pairs.append([item, amount])
        def take(self, item, amount):
            for p in self.pairs:
                if p[0] == item and p[1] >= amount:
                    p[1] = p[1] - amount
                    return True
                else:
                    return False
        def count(self, item):
            for p in self.pairs:
                if p[0] == item:
                    return p[1]
                else:
                    return 0
  - |
    class Pantry:
        def __init__(self, items):
            self.items = items
        def add(self, item, amount):
            if item in self.items:
                self.items[item] = self.items[item] + amount
            else:
                self.items[item] = 1
        def take(self, item, amount):
            if item not in self.items or self.items[item] < amount:
                return "False"
            self.items[item] = self.items[item] - amount
            return "True"
        def count(self, item):
            return self.items.get(item, 0)
  - |
    class Pantry:
        def __init__(self):
            self.store = {}
        def add(self, item, amount):
            self.store[item] = self.store.get(item, 0) + amount
        def take(self, item, amount):
            self.store[item] = self.store.get(item, 0) - amount
            if self.store[item] < 0:
                return False
            else:
                return True
        def count(self, item):
            return len(self.store)
  - |
    class Pantry:
        def __init__(self):
            self.inv = {}
        def add(item, amount):
            if item in self.inv:
                self.inv[item] =+ amount
            else:
                self.inv[item] = amount
        def take(item, amount):
            if item in self.inv and amount <= self.inv[item]:
                return True
                self.inv[item] -= amount
            return False
        def count(item):
            return self.inv.get(item, 0)
  - |
    class Pantry:
        def __init__(self):
            self.goods = {}
        def add(self, item, amount):
            for key in self.goods:
                if key == item:
                    self.goods[key] += amount
                else:
                    self.goods[item] = amount
        def take(self, item, amount):
            if self.count(item) >= amount:
                del self.goods[item]
                return True
            return False
        def count(self, item):
            if item in self.goods:
                return self.goods[item]
            return 0
  - |
    class Pantry:
        def __init__(self):
            self.stuff = {}
        def add(self, item, amount):
            if item in self.stuff:
                self.stuff[item] += amount
            else
                self.stuff[item] = amount
        def take(self, item, amount):
            if self.stuff[item] >= amount:
                self.stuff[item] -= amount
                return True
            else:
                return False
        def count(self, item):
            return self.stuff[item]
  - |
    class Pantry:
        def __init__(self):
            self.items = {}
        def add(self, item, amount):
            self.items[item] = self.items.get(item, 0) + amount
