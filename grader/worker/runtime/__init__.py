"""Run a submission: load it, keep its state fresh, give it streams, and run each step."""
