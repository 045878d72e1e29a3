function: longest_run
reference: solution.py
fixtures: fixtures
