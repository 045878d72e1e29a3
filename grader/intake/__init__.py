"""A folder or an archive in, submissions out: who, and their Python files as bytes."""
