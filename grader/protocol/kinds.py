"""The kinds of note that running a job can give. Each comment lists the note's details.

Where a comment says "a list", the details are how many items were left out, and then the items.
A line among the details is written by `cells.line_detail`.
"""

from enum import StrEnum, auto


class Running(StrEnum):
    # Exceptions, at the student's own file and line.
    EXCEPTION = auto()  # its class, and its message if it has one
    PYTHON_2 = auto()  # as EXCEPTION
    MISSING_PACKAGE = auto()  # the package, the exception's class
    NO_INPUT = auto()  # the exception's class, and how many lines the case types if it has any
    BROKEN_IMPORT = auto()  # the exception's class; the cause is the imported file's fault

    # How a teacher's test ended, at the student's line that ran last.
    ASSERTION = auto()  # its source, the left value, the right value, the message; any may be ""
    TEST_SKIPPED = auto()  # the reason
    EQUAL_TO_ANYTHING = auto()  # the class of the value

    # Reading the source.
    SEVERAL_FILES = auto()  # a list of files
    NOT_TEXT = auto()
    FILE_TOO_COMPLEX = auto()
    SOURCE_TOO_COMPLEX = auto()
    SOURCE_TOO_SLOW = auto()
    GUESSED_ENCODING = auto()
    ODD_SPACES = auto()
    ALSO_DEFINED = auto()  # the function, a list of files
    STARTER_IGNORED = auto()  # the function, a list of files
    OTHER_PROGRAMS = auto()  # a list of files
    UNWRITTEN = auto()  # a list of files
    SKIPPED_CELL = auto()  # the cause is its syntax error
    DEFINED_TWICE = auto()  # the function, a list of lines

    ONLY_GIVEN_FILES = auto()
    # Finding the function, which is always the first detail.
    NO_FUNCTION = auto()
    NESTED_IN_DEFINITION = auto()  # the class or function that holds it
    NESTED_IN_BLOCK = auto()  # the line on which the block starts
    NEAR_NAME = auto()  # the nearest name
    OTHER_NAMES = auto()  # a list in which each name is followed by its line
    NOT_A_FUNCTION = auto()  # its type
    WRONG_SIGNATURE = auto()  # how many arguments it is given, its parameters
    NO_PARAMETER = auto()  # the keyword that it is given, its parameters
    UNUSABLE_NAME = auto()  # the cause is why
    LEFT_OUT = auto()  # the cause is its syntax error
    TAKEN_FROM = auto()  # the note's file is where it is, and is not the graded one

    # Breaking a group's rules.
    FORBIDDEN = auto()  # the entry of `forbid`
    FORBIDDEN_RECURSION = auto()
    NO_RECURSION = auto()

    # Running the top level.
    IGNORED_SLEEP = auto()
    SKIPPED_STATEMENT = auto()  # the cause is its exception
    MORE_SKIPPED = auto()  # how many
    STUCK_STATEMENT = auto()  # the cause is why the process stopped
    TOP_LEVEL_STOPPED = auto()  # the cause is why the process stopped
    TOP_LEVEL_TOO_SLOW = auto()

    # Why a process stopped.
    UNFINISHED = auto()
    OUT_OF_MEMORY = auto()
    FOLDER_FULL = auto()
    EXITED = auto()  # the exit code
    SIGNALLED = auto()  # the signal's number
    FORGED_REPLY = auto()
    TOO_MANY_THREADS = auto()  # how many are allowed
    TOO_MUCH_DATA = auto()

    # The limit behind a timeout.
    CASE_CPU_LIMIT = auto()  # the seconds
    CASE_WAIT_LIMIT = auto()  # the seconds
    ALLOWANCE_LIMIT = auto()  # the submission's seconds of CPU time, and of waiting
    ALLOWANCE_LIMIT_ALONE = auto()  # the same, when one case used them all

    # Where a case that timed out was running. The cause is the limit.
    BUSY_IN_LOOP = auto()
    BUSY_IN_RECURSION = auto()
    BUSY_AT_LINE = auto()

    # Acts that confinement refused.
    REFUSED_READ = auto()
    REFUSED_CHANGE = auto()
    REFUSED_SOCKET = auto()
    REFUSED_PROCESS = auto()
    REFUSED_SIGNAL = auto()
    REFUSED_INSPECT = auto()
    REFUSED_TERMINAL = auto()
    REFUSED_OTHER = auto()
    REFUSED_LIMITS = auto()


class Lack(StrEnum):
    """What the WebAssembly guest lacks, besides modules and functions, which go by name."""

    THREADS = auto()
    DEEP_STACK = auto()
    WIDE_SIZES = auto()


BUSY = (Running.BUSY_IN_LOOP, Running.BUSY_IN_RECURSION, Running.BUSY_AT_LINE)
REFUSALS = tuple(kind for kind in Running if kind.name.startswith("REFUSED_"))
"""In the order in which a student is told of them."""
