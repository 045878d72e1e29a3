"""The kinds of note that an exercise makes."""

from enum import StrEnum, auto


class Hook(StrEnum):
    FAILED = auto()  # The hook's name, and what went wrong. The place is in the teacher's code.
