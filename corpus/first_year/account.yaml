config: {function: Account}
reference: |
  class Account:
      def __init__(self, opening):
          self._opening = opening
          self._moves = []

      def deposit(self, amount):
          self._moves.append(amount)

      def withdraw(self, amount):
          allowed = amount <= self.get_balance()
          if allowed:
              self._moves.append(-amount)
          return allowed

      def get_balance(self):
          return self._opening + sum(self._moves)

      def history(self):
          return list(self._moves)
shown:
  - script: |
      a = Account(10)
      a.deposit(5)
      a.get_balance()
      a.history()
  - script: |
      a = Account(10)
      a.withdraw(20)
      a.get_balance()
      a.history()
  - script: |
      a = Account(10)
      a.withdraw(10)
      a.get_balance()
      a.history()
  - script: |
      a = Account(3)
      b = Account(4)
      a.deposit(2)
      a.withdraw(1)
      b.history()
      a.history()
hidden:
  - script: |
      a = Account(0)
      a.deposit(9)
      a.withdraw(4)
      a.withdraw(6)
      a.history()
      a.get_balance()
right:
  - |
    class Account:
        def __init__(self, start):
            self.balance = start
            self.log = []
        def get_balance(self):
            return self.balance
        def history(self):
            return self.log[:]
        def deposit(self, n):
            self.balance += n
            self.log.append(n)
        def withdraw(self, n):
            if n > self.balance:
                return False
            self.balance -= n
            self.log.append(-n)
            return True
  - |
    class Account:
        def __init__(self, money):
            self.money = money
            self.past = []
        def deposit(self, x):
            self.money = self.money + x
            self.past = self.past + [x]
        def withdraw(self, x):
            if self.money >= x:
                self.money = self.money - x
                self.past = self.past + [-x]
                return True
            else:
                return False
        def get_balance(self):
            return self.money
        def history(self):
            return self.past
wrong:
  - |
    class Account:
        items = []
        def __init__(self, cash):
            self.cash = cash
        def deposit(self, amt):
            self.cash += amt
            self.items.append(amt)
        def withdraw(self, amt):
            self.cash -= amt
            self.items.append(amt)
            return True
        def get_balance(self):
            return self.cash
        def history(self):
            return self.items
  - |
    class Account:
        def __init__(self, total):
            self.total = total
            self.record = []

        def deposit(self, value):
            self.total = self.total + value

        def withdraw(self, value):
            if self.total > value:
                self.total = self.total - value
            else:
                print("Not enough")

        def get_balance(self):
            return self.total

        def history(self):
            return self.record
  - |
    class Account:
        def __init__(self, b):
            self.b = b
            self.h = []
        def deposit(self, d):
            self.b += d
            self.h.append(d)
        def withdraw(self, w):
            self.h.append(-w)
            if w > self.b:
                return "no"
            self.b -= w
        def get_balance(self):
            return self.b
  - |
    class Account:
        def __init__(self, amount):
            balance = amount
            changes = []
        def deposit(self, amount):
            balance += amount
            changes.append(amount)
        def withdraw(self, amount):
            if amount > self.balance:
                return False
            self.balance -= amount
            self.changes.append(-amount)
            return True
        def get_balance(self):
            return self.balance
        def history(self):
            return self.changes
