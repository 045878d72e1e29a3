"""The kinds of note that running a job can give.

A field that holds a line is written by `cells.line_detail`.
"""

from enum import StrEnum, auto

from grader.common.notes import Kind


class Running(Kind):
    # Exceptions, at the student's own file and line.
    EXCEPTION = "exception", "exception message"  # a cause is the import that failed before it
    PYTHON_2 = "python_2", "exception message"
    MISSING_PACKAGE = "missing_package", "package exception"
    NO_INPUT = "no_input", "exception lines_typed"  # blank if the case types none
    BROKEN_IMPORT = "broken_import", "exception"  # the cause is the imported file's fault

    # How a teacher's test ended, at the student's line that ran last.
    ASSERTION = "assertion", "source left right message students_side"  # any may be blank
    TEST_SKIPPED = "test_skipped", "reason"
    EQUAL_TO_ANYTHING = "equal_to_anything", "type"

    # Reading the source.
    SEVERAL_FILES = "several_files", "more *files"
    NOT_TEXT = auto()
    FILE_TOO_COMPLEX = auto()
    SOURCE_TOO_COMPLEX = auto()
    SOURCE_TOO_SLOW = auto()
    ODD_SPACES = auto()
    ALSO_DEFINED = "also_defined", "name more *files"
    STARTER_IGNORED = "starter_ignored", "name more *files"
    OTHER_PROGRAMS = "other_programs", "more *files"
    UNWRITTEN = "unwritten", "more *files"
    SKIPPED_CELL = auto()  # the cause is its syntax error
    DEFINED_TWICE = "defined_twice", "name more *lines"
    ONLY_GIVEN_FILES = auto()

    # Finding the function.
    NO_FUNCTION = "no_function", "name"
    NESTED_IN_DEFINITION = "nested_in_definition", "name holder"  # a class or a function
    NESTED_IN_BLOCK = "nested_in_block", "name block_line"
    NEAR_NAME = "near_name", "name nearest"
    OTHER_NAMES = "other_names", "name more *defined *lines"
    NOT_A_FUNCTION = "not_a_function", "name type"
    WRONG_SIGNATURE = "wrong_signature", "name argument_count parameters"
    NO_PARAMETER = "no_parameter", "name keyword parameters"
    UNUSABLE_NAME = "unusable_name", "name"  # the cause is why
    LEFT_OUT = "left_out", "name"  # the cause is its syntax error
    TAKEN_FROM = "taken_from", "name"  # the note's file has it, and is not the graded one

    # Breaking a group's rules.
    FORBIDDEN = "forbidden", "entry"  # of `forbid`
    FORBIDDEN_RECURSION = auto()
    NO_RECURSION = auto()

    # Running the top level.
    IGNORED_SLEEP = auto()
    SKIPPED_STATEMENT = auto()  # the cause is its exception
    MORE_SKIPPED = "more_skipped", "count"
    STUCK_STATEMENT = auto()  # the cause is why the process stopped
    TOP_LEVEL_STOPPED = auto()  # the cause is why the process stopped
    TOP_LEVEL_TOO_SLOW = auto()
    # Above the note's line, if any, and without these lines. A cause is a syntax error to mend.
    PASTE_AT = "paste_at", "more *lines"
    PASTE_IN_CELL = auto()

    # Why a process stopped.
    UNFINISHED = auto()
    OUT_OF_MEMORY = auto()
    FOLDER_FULL = auto()
    EXITED = "exited", "code"
    SIGNALLED = "signalled", "signal"
    FORGED_REPLY = auto()
    TOO_MANY_THREADS = "too_many_threads", "limit"
    TOO_MUCH_DATA = auto()

    # The limit behind a timeout.
    CASE_CPU_LIMIT = "case_cpu_limit", "seconds"
    CASE_WAIT_LIMIT = "case_wait_limit", "seconds"
    ALLOWANCE_LIMIT = "allowance_limit", "cpu_seconds wait_seconds"
    ALLOWANCE_LIMIT_ALONE = "allowance_limit_alone", "cpu_seconds wait_seconds"  # one case used all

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
    MOVING_OPEN_FILES = auto()


BUSY = (Running.BUSY_IN_LOOP, Running.BUSY_IN_RECURSION, Running.BUSY_AT_LINE)
REFUSALS = tuple(kind for kind in Running if kind.name.startswith("REFUSED_"))
"""In the order in which a student is told of them."""
