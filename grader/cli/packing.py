"""`grader pack students` and `grader pack gradescope`."""
