function: top_k
reference: top_k.py
fixtures: fixtures
