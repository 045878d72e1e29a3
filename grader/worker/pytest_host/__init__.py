"""Run a teacher's pytest or unittest file beside the student's code, one test to a case.

Every worker imports this package, so pytest and unittest are imported only where they are used.
"""
