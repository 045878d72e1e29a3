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
