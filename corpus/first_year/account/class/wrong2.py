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
