def total(amounts, *, start=0):
    return sum(amounts)


def convert(dollars, currency):
    rates = dict(line.strip().split(",") for line in open("rates.csv"))
    if currency not in rates:
        raise ValueError("unknown currency: " + currency)
    return round(dollars * float(rates[currency]), 2)


class Account:
    def __init__(self, owner, balance=0):
        self.owner = owner
        self.balance = balance

    def __repr__(self):
        return "Account('%s', %d)" % (self.owner, self.balance)

    def withdraw(self, amount):
        self.balance -= amount
        if self.balance < 0:
            raise ValueError("not enough money")
        return self.balance

    def pay_next(self, bills):
        bill = bills.pop(0)
        print("Paid %d, leaving %d." % (bill, self.withdraw(bill)))
