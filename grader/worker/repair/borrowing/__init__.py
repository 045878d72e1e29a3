"""Compare a submission with a right solution, and find which of their differences matter."""
