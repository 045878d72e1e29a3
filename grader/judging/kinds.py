"""The kinds of note that judging and explaining make."""

from enum import StrEnum, auto


class Difference(StrEnum):
    """How a case went wrong, where the two answers do not make that plain."""

    MEMORY_LIMIT = auto()
    CALL = auto()  # Which call, and of how many. The cause, if any, is what went wrong in it.
    TYPE = auto()  # The type returned, and the reference's.
    PRINTED_NOT_RETURNED = auto()
    ARGUMENTS_CHANGED = auto()
    ARGUMENTS_NOT_AS_EXPECTED = auto()
    # These three have the same details: the line and column of what was printed, that line, the
    # reference's line, and the two characters at that place.
    LINE_DIFFERS = auto()
    LINE_MISSING = auto()
    LINE_EXTRA = auto()
    MESSAGE = auto()  # The exception's text, and the reference's.
    # The first detail of these is the name of a file that the reference wrote.
    FILE_NOT_WRITTEN = auto()
    FILE_NOT_REMOVED = auto()
    FILE_TEXT = auto()  # The cause is how its text differs, as if that were output.
    FILE_BYTES = auto()  # Its size, and the size of the reference's.


FILE_DIFFERENCES = (
    Difference.FILE_NOT_WRITTEN,
    Difference.FILE_NOT_REMOVED,
    Difference.FILE_TEXT,
    Difference.FILE_BYTES,
)
OUTPUT_DIFFERENCES = (Difference.LINE_DIFFERS, Difference.LINE_MISSING, Difference.LINE_EXTRA)


class Objection(StrEnum):
    """Why what the reference did cannot be a case's answer."""

    RAISES = auto()  # The exception's type. The cause is the exception.
    UNFINISHED = auto()  # The ending.
    BREAKS_RULE = auto()  # The group's name. The cause is the breach.
    NOT_PLAIN = auto()  # The value.
    NOT_PLAIN_IN_SCRIPT = auto()  # The value, and the expression.
    NOT_ALLOWED = auto()  # The cause is the act that confinement refused.
    NEEDS_INPUT = auto()
    NEEDS_FILE = auto()  # The cause is the exception.
    TOP_LEVEL_NEEDS_FILE = auto()  # The cause is the exception.
    PRINTS_TOO_MUCH = auto()
    WRITES_TOO_MUCH = auto()  # The file.
    NOT_PRINTED = auto()  # The case's `expected`, and the output.
    NOT_ACCEPTED = auto()  # The hook's name.
    HOOK_FAILED = auto()  # The fault.
    DOES_NOT_RAISE = auto()  # The case's `raises`, and the answer.
    NOT_AS_STATED = auto()  # The case's `expected`, and the answer.
    TEST_UNSTEADY = auto()  # The test's name. The cause is how it failed.
    # The first detail of these is a place in a test file, and the cause is what happened there.
    TESTS_DO_NOT_LOAD = auto()  # The exception's class.
    NO_TESTS = auto()
    NO_TEST_LEFT = auto()
    TEST_FAILS = auto()  # The test's name, and the exception's class.
    TEST_SKIPPED = auto()  # The test's name, and the reason given.


class Weakness(StrEnum):
    """Doubts about the cases. The first two details are a case's place and the group's name."""

    CONSTANT_PASSES = auto()  # The answer.
    ARGUMENT_PASSES = auto()
    STARTER_PASSES = auto()
    TOLERANCE = auto()  # An answer that 0 passes for.
    DICT_ORDER = auto()
    ARGUMENTS_UNCHECKED = auto()  # The checks that were inferred.
    OUTPUT_UNCHECKED = auto()  # The checks that were inferred.
    HELPER_NOT_GIVEN = auto()  # Only `file`, and the students who import it.
    UNSTEADY = auto()
    SUSPECT_CASE = auto()  # The case's name and not the group's; who fail; who pass the rest.


class Traced(StrEnum):
    """The parts of a line of a trace."""

    CALLED = auto()  # The call, as Python.
    LEFT_OUT = auto()  # How many calls. The cause is their result, if they all had the same.
    RETURNED = auto()  # The value.
    RAISED = auto()  # The exception's class.


class Grading(StrEnum):
    NOTHING_HANDED_IN = auto()
    MAY_BE_UNMATCHED = auto()
    GRADER_FAULT = auto()  # What failed.
    HELD_BACK = auto()
    SANDBOX_LACKS = auto()  # Each thing that it lacks.
    REFERENCE_NEEDS = auto()  # The same.
    OTHER_ATTEMPT = auto()  # The cause says which file was graded, and which were not.
    CHOOSE_A_FILE = auto()  # The exercise's file name.
    UNMATCHED = auto()
    ABOVE_MAXIMUM = auto()  # The students.
    WALL_CLOCK = auto()
    SLOW_IN_WASM = auto()
    STALE_MODULE = auto()
    IN_HIDDEN_CASE = auto()  # The cause is what happened there.
    ALLOWANCE_USED = auto()  # The seconds of CPU time, and of waiting.
    CONSTANT = auto()
    CONSTANT_IN = auto()  # The groups, where the exercise has several functions.
    NOT_BOOLEAN = auto()  # One such answer.
    ONE_TRUTH = auto()  # "true" or "false", then two different answers that both count as that.
    CAPPED = auto()  # The percentage.
    FAILED_CASES = auto()  # How many, of how many, then a verdict and its count, for each.
    NOT_EXPLAINED = auto()  # What failed.
    SAME_AS_SOLUTION = auto()  # As the next, with a file for a name. The cause is a MATCH_ kind.
    SAME_AS_CLASSMATES = auto()  # The part, if not all, how many are not named, and the rest.
    MATCH_IS_LONG = auto()
    MATCH_IS_RARE = auto()
    MATCH_HAS_MARKS = auto()
    ONE_EDIT_AWAY = auto()  # How many more lines the change touches.
    STRAY_PRINTS = auto()  # The points that they cost.
