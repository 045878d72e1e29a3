"""Runs more jobs to explain a grade. Nothing here changes a score."""
