title: stock
file_name: stock.py
reference: reference/solution.py
fixtures: fixtures
files:
  - delivery.txt
