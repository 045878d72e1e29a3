"""Write a Gradescope autograder, and run inside it. `scripts/` has what Gradescope starts."""
