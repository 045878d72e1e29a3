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
