def total(amounts, *, start=0):
    for amount in amounts:
        start += amount
    return start


class Account:
    def __init__(self, owner, balance=0):
        self.owner = owner
        self.balance = balance

    def __repr__(self):
        return "Account('%s', %d)" % (self.owner, self.balance)

    def withdraw(self, amount):
        if self.balance < amount:
            raise ValueError("not enough money")
        self.balance -= amount
        return self.balance

    def pay_next(self, bills):
        bill = bills.pop(0)
        print("Paid %d, leaving %d." % (bill, self.withdraw(bill)))
