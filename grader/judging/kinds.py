"""The kinds of note that judging and explaining make."""

from enum import auto

from grader.common.notes import Kind

# Where two outputs first differ, the two lines, and the two characters at that place.
_LINES = "number column actual expected actual_character expected_character"


class Difference(Kind):
    """How a case went wrong, where the two answers do not make that plain."""

    MEMORY_LIMIT = auto()
    CALL = "call", "number calls"  # The cause, if any, is what went wrong in the call.
    TYPE = "type", "actual expected"
    PRINTED_NOT_RETURNED = auto()
    ARGUMENTS_CHANGED = auto()
    ARGUMENTS_NOT_AS_EXPECTED = auto()
    LINE_DIFFERS = "line_differs", _LINES
    LINE_MISSING = "line_missing", _LINES
    LINE_EXTRA = "line_extra", _LINES
    NOT_CONTAINED = "not_contained", "expected after"
    LAST_LINE = "last_line", "actual expected"
    NUMBERS = "numbers", "actual expected"
    EXTRA_NUMBERS = "extra_numbers", "actual expected"  # The right ones are among them, in order.
    NO_MATCH = "no_match", "pattern"
    MESSAGE = "message", "actual expected"
    FILE_NOT_WRITTEN = "file_not_written", "name"
    FILE_NOT_REMOVED = "file_not_removed", "name"
    FILE_TEXT = "file_text", "name"  # The cause is how its text differs, as if that were output.
    FILE_BYTES = "file_bytes", "name actual_bytes expected_bytes"


FILE_DIFFERENCES = (
    Difference.FILE_NOT_WRITTEN,
    Difference.FILE_NOT_REMOVED,
    Difference.FILE_TEXT,
    Difference.FILE_BYTES,
)
OUTPUT_DIFFERENCES = (
    Difference.LINE_DIFFERS,
    Difference.LINE_MISSING,
    Difference.LINE_EXTRA,
    Difference.NOT_CONTAINED,
    Difference.LAST_LINE,
    Difference.NUMBERS,
    Difference.EXTRA_NUMBERS,
    Difference.NO_MATCH,
)


class Objection(Kind):
    """Why what the reference did cannot be a case's answer."""

    RAISES = "raises", "exception"  # The cause is the exception.
    UNFINISHED = "unfinished", "ending"
    BREAKS_RULE = "breaks_rule", "group"  # The cause is the breach.
    NOT_PLAIN = "not_plain", "value"
    NOT_PLAIN_IN_SCRIPT = "not_plain_in_script", "value expression"
    NOT_ALLOWED = auto()  # The cause is the act that confinement refused.
    NEEDS_INPUT = auto()
    NEEDS_FILE = auto()  # The cause is the exception.
    TOP_LEVEL_NEEDS_FILE = auto()  # The cause is the exception.
    PRINTS_TOO_MUCH = auto()
    WRITES_TOO_MUCH = "writes_too_much", "name"
    NOT_PRINTED = "not_printed", "expected output"
    NOT_MATCHED = "not_matched", "pattern output"
    NOTHING_TO_LOOK_FOR = "nothing_to_look_for", "setting output"
    NOT_ACCEPTED = "not_accepted", "hook"
    HOOK_FAILED = "hook_failed", "fault"
    DOES_NOT_RAISE = "does_not_raise", "raises answer"
    NOT_AS_STATED = "not_as_stated", "expected answer"
    TEST_UNSTEADY = "test_unsteady", "test"  # The cause is how it failed.
    # `where` is a place in a test file, and the cause is what happened there.
    TESTS_DO_NOT_LOAD = "tests_do_not_load", "where exception"
    NO_TESTS = "no_tests", "where"
    NO_TEST_LEFT = "no_test_left", "where"
    TEST_FAILS = "test_fails", "where test exception"
    TEST_SKIPPED = "test_skipped", "where test reason"


class Weakness(Kind):
    """Doubts about the cases. `where` is a case's place in its file."""

    CONSTANT_PASSES = "constant_passes", "where group answer"
    ARGUMENT_PASSES = "argument_passes", "where group"
    STARTER_PASSES = "starter_passes", "where group"
    EMPTY_PASSES_TESTS = "empty_passes_tests", "where *tests"
    EMPTY_PASSES_GROUP = "empty_passes_group", "where group *tests"
    TOLERANCE = "tolerance", "where group answer"
    DICT_ORDER = "dict_order", "where group"
    ARGUMENTS_UNCHECKED = "arguments_unchecked", "where group inferred_checks"
    OUTPUT_UNCHECKED = "output_unchecked", "where group inferred_checks"
    HELPER_NOT_GIVEN = "helper_not_given", "*students"
    UNSTEADY = "unsteady", "where group"
    SUSPECT_CASE = "suspect_case", "where case failing passing_the_rest"


class Grading(Kind):
    NOTHING_HANDED_IN = auto()
    MAY_BE_UNMATCHED = auto()
    GRADER_FAULT = "grader_fault", "fault"
    HELD_BACK = auto()
    SANDBOX_LACKS = "sandbox_lacks", "*lacking"
    REFERENCE_NEEDS = "reference_needs", "*lacking"
    OTHER_ATTEMPT = auto()  # The cause says which file was graded, and which were not.
    CHOOSE_A_FILE = "choose_a_file", "file_name"
    UNMATCHED = auto()
    ABOVE_MAXIMUM = "above_maximum", "*students"
    WALL_CLOCK = auto()
    SLOW_IN_WASM = auto()
    STALE_MODULE = auto()
    IN_HIDDEN_CASE = auto()  # The cause is what happened there.
    ALLOWANCE_USED = "allowance_used", "cpu_seconds wait_seconds"
    CONSTANT = auto()
    CONSTANT_IN = "constant_in", "*groups"  # Where the exercise has several functions.
    NOT_BOOLEAN = "not_boolean", "answer"
    ONE_TRUTH = "one_truth", "truth answer other_answer"
    NO_REPR = "no_repr", "class_name"
    CAPPED = "capped", "percent"
    FAILED_CASES = "failed_cases", "failed total *verdicts *counts"
    NOT_EXPLAINED = "not_explained", "fault"
    SAME_AS_SOLUTION = "same_as_solution", "part more *names"
    SAME_AS_CLASSMATES = "same_as_classmates", "part more *names"  # No part means all the code.
    SIMILAR_CODE = "similar_code", "percent name"
    ONE_EDIT_AWAY = "one_edit_away", "other_lines"
    ONLY_WORDING = "only_wording", "settings *groups"
    ONLY_EXTRA_NUMBERS = "only_extra_numbers", "*groups"


WORDING_DOUBTS = (Grading.ONLY_WORDING, Grading.ONLY_EXTRA_NUMBERS)
"""They ask the teacher to choose, so they end with an override and are not for students."""
