"""The whole flow of a run: read, run, judge, explain, adjust, write."""
