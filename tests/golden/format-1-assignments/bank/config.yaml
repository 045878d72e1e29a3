reference: reference/bank.py
fixtures: fixtures
files:
  - rates.csv
