"""`grader init`: start an exercise from a solution, its doctests or a test file."""
