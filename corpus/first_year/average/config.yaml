reference: solution.py
fixtures: fixtures
