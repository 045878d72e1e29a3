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
