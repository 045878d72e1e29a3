"""Code that runs in the worker and in the student's process. It imports only the standard library.

Everything is imported before a submission arrives, because a student's own modules may later take
over standard names such as `random`.
"""
