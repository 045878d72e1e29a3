"""Pack an exercise for use where the grader is not installed."""
