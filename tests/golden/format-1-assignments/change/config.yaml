reference: change.py
fixtures: fixtures
compare: {ignore_case: true, ignore_spacing: true}
