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
