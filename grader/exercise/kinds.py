"""The kinds of note that an exercise makes."""

from grader.common.notes import Kind


class Hook(Kind):
    FAILED = "failed", "hook problem"  # The note's place is in the teacher's code.
