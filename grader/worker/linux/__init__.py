"""The parts of the worker that only Linux has: the fork server, Landlock and seccomp."""
