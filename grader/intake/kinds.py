"""The kinds of note that reading a download can make."""

from enum import auto

from grader.common.notes import Kind


class Refusal(Kind):
    """Why a file was not read. Each has one field at most, which is usually a limit."""

    ABSENT = auto()
    FOLDER = auto()
    SYMBOLIC_LINK = auto()
    NOT_ORDINARY = auto()
    UNREADABLE = "unreadable", "system_error"
    TOO_LARGE = "too_large", "megabytes"
    TOO_DEEP = "too_deep", "folders"
    TOO_MUCH_CODE = auto()
    BROKEN_NOTEBOOK = auto()
    BROKEN_ZIP = auto()
    ZIP_TOO_FULL = "zip_too_full", "files"
    ZIP_TOO_LARGE = "zip_too_large", "megabytes"
    ZIP_TOO_DEEP = "zip_too_deep", "zips"
    CLIMBS_OUT = auto()
    PASSWORD = auto()
    UNUSUAL_COMPRESSION = auto()
    DAMAGED = auto()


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
    DATA_UNREADABLE = auto()  # `file` is left out. `cause` is its refusal.
    REFUSED = "refused", "*files *refusals *refusal_details"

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

    LEFT_OUT = auto()  # `file` is nobody's submission. `cause` is its refusal, if it has one.
