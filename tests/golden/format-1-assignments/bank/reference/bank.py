"""A small bank: two functions, a class, and exchange rates from a data file."""

import csv


def total(amounts, *, start=0):
    """The balance after these payments.

    >>> total([5, -2])
    3
    >>> total([5, -2], start=10)
    13
    >>> total([])
    0
    """
    return start + sum(amounts)


def convert(dollars, currency):
    """Dollars in another currency, at the rate in rates.csv, to two decimals.

    >>> convert(10, "EUR")
    9.0
    >>> convert(3, "JPY")
    450.0
    >>> convert(1, "XYZ")
    Traceback (most recent call last):
    ValueError: unknown currency: XYZ
    """
    with open("rates.csv", newline="") as file:
        for row in csv.DictReader(file):
            if row["currency"] == currency:
                return round(dollars * float(row["rate"]), 2)
    raise ValueError(f"unknown currency: {currency}")


class Account:
    """An account that cannot be overdrawn.

    >>> Account("Ada")
    Account('Ada', 0)
    """

    def __init__(self, owner, balance=0):
        self.owner, self.balance = owner, balance

    def __repr__(self):
        return f"Account({self.owner!r}, {self.balance})"

    def withdraw(self, amount):
        """Take money out, and return what is left.

        >>> account = Account("Ada", 10)
        >>> account.withdraw(4)
        6
        >>> account.withdraw(7)
        Traceback (most recent call last):
        ValueError: not enough money
        >>> account.balance
        6
        """
        if amount > self.balance:
            raise ValueError("not enough money")
        self.balance -= amount
        return self.balance

    def pay_next(self, bills):
        """Pay the first bill, and take it off the list.

        >>> bills = [3, 5]
        >>> Account("Bo", 10).pay_next(bills)
        Paid 3, leaving 7.
        >>> bills
        [5]
        """
        left = self.withdraw(bills[0])
        print(f"Paid {bills.pop(0)}, leaving {left}.")
