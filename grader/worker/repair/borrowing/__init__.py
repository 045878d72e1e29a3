"""Compare a submission with a right solution. Both are only read, and neither is run."""
