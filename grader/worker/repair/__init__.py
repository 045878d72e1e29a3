"""List small edits of a submission, and try many of them in one process."""
