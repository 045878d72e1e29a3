function: Account
reference: solution.py
fixtures: fixtures
