"""The kinds of note that reading a download can make."""

from enum import StrEnum, auto


class Refusal(StrEnum):
    """Why a file was not read. Each has one detail at most."""

    ABSENT = auto()
    FOLDER = auto()
    SYMBOLIC_LINK = auto()
    NOT_ORDINARY = auto()
    UNREADABLE = auto()  # What the operating system said.
    TOO_LARGE = auto()  # The limit in MB.
    TOO_DEEP = auto()  # The limit in folders.
    TOO_MUCH_CODE = auto()
    BROKEN_NOTEBOOK = auto()
    BROKEN_ZIP = auto()
    ZIP_TOO_FULL = auto()  # The limit in files.
    ZIP_TOO_LARGE = auto()  # The limit in MB, once unpacked.
    ZIP_TOO_DEEP = auto()  # The limit in zips within zips.
    CLIMBS_OUT = auto()
    PASSWORD = auto()
    UNUSUAL_COMPRESSION = auto()
    DAMAGED = auto()


class Intake(StrEnum):
    # Which attempt was graded.
    LATEST_ATTEMPT = auto()  # The number of attempts.
    ACTIVE_ATTEMPT = auto()  # The number of attempts.
    EARLIER_HAS_CODE = auto()
    GROUP = auto()  # The number of members.
    REPLACES_OLDER = auto()  # `file` is the newest. The older files.

    # What became of a student's files.
    NOTEBOOK_READ = auto()  # `file` is the notebook. The name that its code was given.
    NOT_PYTHON = auto()  # The files.
    TOO_MUCH_DATA = auto()  # The limit in MB, and in files. The files that are left out.
    DATA_UNREADABLE = auto()  # `file` is left out. `cause` is its refusal.
    REFUSED = auto()  # Made by `refusals.combined`, and taken apart by `refusals.separated`.

    # Why there is nothing to grade.
    NO_PYTHON = auto()
    ONLY_OTHER_FILES = auto()  # The files.
    TOO_MANY_FILES = auto()  # The limit.
    TOO_MUCH_TO_UNPACK = auto()  # The limit in MB.
    TOO_MUCH_PYTHON = auto()  # The limit in files, and in MB.

    # Doubts about whose files are whose.
    SECOND_COPY = auto()  # The name to keep. All the names.
    ONLY_COPIES = auto()  # The name to give it, the login on the roster, and the copies.
    TAKEN_AS_ONE = auto()  # The files and folders.
    MIXED_ATTEMPTS = auto()  # How the attempts' names start.
    OUTSIDE_LAYOUT = auto()  # The layout.
    CODE_LEFT_OUT = auto()  # The layout. The files and folders.
    CODE_PAGE_GUESSED = auto()  # Its number.

    LEFT_OUT = auto()  # `file` is nobody's submission. `cause` is its refusal, if it has one.
