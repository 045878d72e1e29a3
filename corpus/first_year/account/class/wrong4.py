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
