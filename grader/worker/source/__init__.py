"""Read a submission without running it: compile it, choose the file, check its rules."""
