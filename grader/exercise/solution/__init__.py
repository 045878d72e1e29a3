"""Read the teacher's solution, and calls of its functions."""
