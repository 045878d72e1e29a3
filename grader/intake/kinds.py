"""The kinds of note that reading a download can make."""

from enum import auto

from grader.common.notes import Kind


class Intake(Kind):
    # Which attempt was graded.
    LATEST_ATTEMPT = "latest_attempt", "attempts"
    ACTIVE_ATTEMPT = "active_attempt", "attempts"
    EARLIER_HAS_CODE = auto()
    GROUP = "group", "members"
    REPLACES_OLDER = "replaces_older", "*older"  # `file` is the newest.

    # What became of a student's files.
    NOTEBOOK_READ = "notebook_read", "code_name"  # `file` is the notebook.
    NOT_PYTHON = "not_python", "*files"
    TOO_MUCH_DATA = "too_much_data", "megabytes most_files *files"
    DATA_UNREADABLE = "data_unreadable", "refusal"
    REFUSED = "refused", "*files"  # Each with its refusal.

    # Why there is nothing to grade.
    NO_PYTHON = auto()
    ONLY_OTHER_FILES = "only_other_files", "*files"
    TOO_MANY_FILES = "too_many_files", "most_files"
    TOO_MUCH_TO_UNPACK = "too_much_to_unpack", "megabytes"
    TOO_MUCH_PYTHON = "too_much_python", "most_files megabytes"

    # Doubts about whose files are whose.
    SECOND_COPY = "second_copy", "name *copies"
    ONLY_COPIES = "only_copies", "name login *copies"
    TAKEN_AS_ONE = "taken_as_one", "*files"
    MIXED_ATTEMPTS = "mixed_attempts", "*prefixes"  # How the attempts' names start.
    OUTSIDE_LAYOUT = "outside_layout", "layout"
    CODE_LEFT_OUT = "code_left_out", "layout *files"
    CODE_PAGE_GUESSED = "code_page_guessed", "code_page"
    GUESSED_ENCODING = auto()

    LEFT_OUT = "left_out", "entry"  # It is nobody's submission.
