function: dedupe
reference: solution.py
fixtures: fixtures
