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
