"""Time the grader against other ways to grade, in one run. docs/performance.md has the method."""
