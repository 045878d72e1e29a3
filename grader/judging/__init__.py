"""Observations in, verdicts and scores out. Nothing here runs anything."""
