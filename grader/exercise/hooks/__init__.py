"""Load an exercise's optional hooks, call them, and check what they return."""
