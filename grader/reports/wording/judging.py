"""Words for the notes of `judging/`."""

from dataclasses import replace

from grader.common.notes import Note
from grader.common.text import counted
from grader.judging.kinds import Difference, Grading, Objection, Traced, Weakness
from grader.protocol.kinds import Lack
from grader.reports.wording.characters import described
from grader.reports.wording.sentences import Say, Sentences, place

_FAILURES = {
    "wrong_answer": "wrong answer",
    "error": "error",
    "timeout": "timeout",
    "memory_limit": "memory overrun",
    "crashed": "crashed case",
    "broke_rule": "rule-breaking case",
}
_LACKS: dict[str, str] = {
    Lack.THREADS: "threads",
    Lack.DEEP_STACK: "a deeper stack",
    Lack.WIDE_SIZES: "sizes of more than 32 bits",
}
_TO_SUPPLY = {
    "ModuleNotFoundError": "List the module under `packages:` in the config, or under `files:` if "
    "it is your own.",
    "FileNotFoundError": "List the file under `files:` in the config.",
}


def _needs(note: Note) -> str:
    things = " and ".join(_LACKS.get(name, name.lstrip("_")) for name in note.details)
    return f"needs {things}, which the wasm sandbox lacks"


def place_last(error: Note, say: Say) -> str:
    """An exception, with its file and line after it in brackets."""
    if not (whole := say(error)).startswith(f"{place(error)}: "):
        return whole  # The place is part of the sentence, as it is for a missing function.
    bare = say(replace(error, file="", line=0))
    return f"{bare} ({place(error)})"


def _call(note: Note, say: Say) -> str:
    which = "call {} of {}".format(*note.details)
    return f"{which}: {say(note.cause)}" if note.cause else which


def _same_code(note: Note, say: Say) -> str:
    part, more, *named = note.details
    others = ", ".join(named) + (f" and {more} more" if int(more) else "")
    because = f", flagged because {say(note.cause)}" if note.cause else ""
    return f"has the same {part or 'code'} as {others}{because}"


def _line(note: Note) -> str:
    return f"line {note.details[0]} of {note.file or 'the output'}"


def _file_text(note: Note, say: Say) -> str:
    assert note.cause is not None
    return say(replace(note.cause, file=note.details[0]))


def _line_missing(note: Note, say: Say) -> str:
    expected = note.details[3]
    wanted = repr(expected) if expected else "an empty line"
    return f"{_line(note)} is missing: it should be {wanted}"


def _line_extra(note: Note, say: Say) -> str:
    seen = note.details[2]
    extra = repr(seen) if seen else "an empty line"
    return f"{_line(note)}, {extra}, should not be there"


def _line_differs(note: Note, say: Say) -> str:
    _, column, seen, expected, character, wanted = note.details
    if not seen:
        return f"{_line(note)} is empty: it should be {expected!r}"
    if not expected:
        return f"{_line(note)} is {seen!r}: it should be empty"
    return (
        f"{_line(note)} is {seen!r}, not {expected!r}: column {column} has "
        f"{described(character)} in place of {described(wanted)}"
    )


def _reference_raises(note: Note, say: Say) -> str:
    assert note.cause is not None
    remedy = f"Mend the case, or add `raises: {note.details[0]}`."
    if note.details[0] == "ModuleNotFoundError":
        remedy = "List it under `packages:` in the config, or under `files:` if it is your own."
    return f"the reference raises {place_last(note.cause, say)}. {remedy}"


def _tests_do_not_load(note: Note, say: Say) -> str:
    assert note.cause is not None
    where, raised = note.details
    remedy = _TO_SUPPLY.get(raised, "Mend the file, so that pytest runs it beside the reference.")
    if raised == "ModuleNotFoundError":
        remedy += " If it is the students' own file, give its name as `file_name:`."
    return f"{where}: the tests do not load: {place_last(note.cause, say)}. {remedy}"


def _test_fails(note: Note, say: Say) -> str:
    assert note.cause is not None
    where, name, raised = note.details
    remedy = _TO_SUPPLY.get(raised, "Mend the test or the reference. Each test runs by itself.")
    reason = place_last(note.cause, say).rstrip(".")
    return f"{where}: {name} is not graded, because the reference fails it: {reason}. {remedy}"


def _test_skipped(note: Note, say: Say) -> str:
    where, name, reason = note.details
    because = f" ({reason})" if reason else ""
    return f"{where}: {name} is not graded, because it is skipped on the reference{because}."


def _failed_cases(note: Note, say: Say) -> str:
    failed, total, *tally = note.details
    counts = zip(tally[::2], tally[1::2], strict=True)
    kinds = ", ".join(counted(int(count), _FAILURES[verdict]) for verdict, count in counts)
    return f"failed {failed} of {total} cases ({kinds})"


def _calls_left_out(note: Note, say: Say) -> str:
    words = f"… {counted(int(note.details[0]), 'call')} not shown"
    return f"{words}, which {say(note.cause)}" if note.cause else words


def _one_edit_away(note: Note, say: Say) -> str:
    others = sum(map(int, note.details))
    where = f"{place(note)} and {counted(others, 'other line')}" if others else place(note)
    return (
        f"earns 0, but one small change at {where} passes every case; see the patch in fixes/, "
        "and use overrides.yaml to give credit"
    )


SENTENCES: Sentences = {
    Difference.MEMORY_LIMIT: "went over the memory limit",
    Difference.CALL: _call,
    Difference.TYPE: "returned {0}, not {1}",
    Difference.PRINTED_NOT_RETURNED: "printed the answer instead of returning it",
    Difference.ARGUMENTS_CHANGED: "changed its arguments",
    Difference.ARGUMENTS_NOT_AS_EXPECTED: "did not leave its arguments as expected",
    Difference.LINE_DIFFERS: _line_differs,
    Difference.LINE_MISSING: _line_missing,
    Difference.LINE_EXTRA: _line_extra,
    Difference.MESSAGE: "the exception's message is {0}, not {1}",
    Difference.FILE_NOT_WRITTEN: "did not write {0}",
    Difference.FILE_NOT_REMOVED: "did not remove {0}",
    Difference.FILE_TEXT: _file_text,
    Difference.FILE_BYTES: "the {1} bytes of {0} are not the {2} that were expected",
    Objection.RAISES: _reference_raises,
    Objection.BREAKS_RULE: "the reference breaks a rule of `{0}`: {cause}. Change the reference, "
    "or the group's `forbid` or `require`.",
    Objection.UNFINISHED: "the reference does not finish this case ({0}). Make it smaller, "
    "or raise `limits:`.",
    Objection.NOT_PLAIN: "the reference returns {0}. Have it return plain data, "
    "within `result_bytes`, or write a `script` that puts `list(...)` or `repr(...)` round it.",
    Objection.NOT_PLAIN_IN_SCRIPT: "`{1}` gives {0}, which cannot be compared. Put `list(...)` or "
    "`repr(...)` round it, or assign it to a name.",
    Objection.NOT_ALLOWED: "the reference {cause}. See what cannot be graded, in docs/limits.md.",
    Objection.NEEDS_INPUT: "the reference asks for more input than this case has. "
    "Add the lines that it reads under `stdin:`.",
    Objection.NEEDS_FILE: "the reference cannot open a file ({cause}). "
    "List it under `files:` in the config.",
    Objection.TOP_LEVEL_NEEDS_FILE: "the reference cannot open a file as it loads ({cause}). "
    "List it under `files:` in the config.",
    Objection.PRINTS_TOO_MUCH: "the reference prints more than `result_bytes`. "
    "Make the case smaller, or raise `limits:`.",
    Objection.WRITES_TOO_MUCH: "with {0}, the reference writes more than `result_bytes`. "
    "Make the case smaller, raise `limits:`, or give the group `checks` without `files`.",
    Objection.NOT_PRINTED: "`expected` is {0}, but the reference prints {1}. Correct the case, "
    "or remove `expected`.",
    Objection.NOT_ACCEPTED: "the `{0}` hook turns down the reference's own answer. Mend the hook.",
    Objection.HOOK_FAILED: "{0}.",
    Objection.DOES_NOT_RAISE: "`raises` is {0}, but the reference returns {1}. "
    "Correct or remove `raises`.",
    Objection.NOT_AS_STATED: "`expected` is {0}, but the reference returns {1}. Correct the case, "
    "or remove `expected`.",
    Objection.TESTS_DO_NOT_LOAD: _tests_do_not_load,
    Objection.NO_TESTS: "{0}: pytest finds no tests in this file. Start each test's name with "
    "`test`, and each class's with `Test` unless it is a `unittest.TestCase`.",
    Objection.NO_TEST_LEFT: "{0}: the reference passes none of these tests, so there is nothing "
    "to grade. Mend the tests or the reference.",
    Objection.TEST_FAILS: _test_fails,
    Objection.TEST_UNSTEADY: "the reference passed {0} once and then failed it ({cause}). "
    "Make the test give the same result each time.",
    Objection.TEST_SKIPPED: _test_skipped,
    Weakness.CONSTANT_PASSES: "{0}: the answers in `{1}` are all alike ({2}), so a constant answer "
    "passes the whole group. Add a case with another answer.",
    Weakness.ARGUMENT_PASSES: "{0}: returning the argument unchanged passes the whole group `{1}`. "
    "Add a case where the answer differs from it.",
    Weakness.STARTER_PASSES: "{0}: the starter passes the whole group `{1}`. "
    "Add a case that it fails, or give the group no points.",
    Weakness.TOLERANCE: "{0}: `tolerance` lets 0 pass for the answer {2} in `{1}`. "
    "Use `relative_tolerance` in its place.",
    Weakness.DICT_ORDER: "{0}: the reference only reorders a dict in `{1}`, and the order is not "
    "compared. If it matters, add `compare: {{dict_order: true}}`.",
    Weakness.ARGUMENTS_UNCHECKED: "{0}: the reference changes its arguments in `{1}`, and that is "
    "not compared. Add `checks: [{2}, arguments]` if it matters, or else `checks: [{2}]`.",
    Weakness.OUTPUT_UNCHECKED: "{0}: the reference prints in `{1}`, and that is not compared. "
    "Add `checks: [{2}, output]` if it matters, or else `checks: [{2}]`.",
    Weakness.HELPER_NOT_GIVEN: "the reference has {file} beside it, but these students import it "
    "and do not: {all}. If you handed it out, list it under `files:` and grade again.",
    Weakness.UNSTEADY: "{0}: the reference gave another answer in `{1}` when it ran again, so "
    "right solutions may fail. Pass the time or other changing values in as arguments.",
    Weakness.SUSPECT_CASE: "{0}: {2} of the {3} students who pass the rest fail the case {1}. "
    "Check that the case is fair, and that the reference is right on it.",
    Traced.CALLED: "{0}",
    Traced.LEFT_OUT: _calls_left_out,
    Traced.RETURNED: "returned {0}",
    Traced.RAISED: "raised {0}",
    Grading.ABOVE_MAXIMUM: "overrides are in points, and put these above the maximum: {all}",
    Grading.WALL_CLOCK: "timed out by the wall clock, which a busy machine can cause; grade again "
    "without --unconfined, or with --fresh",
    Grading.SLOW_IN_WASM: "failed only by timing out, and the wasm sandbox counts some work, such "
    "as searching long strings, as far slower than it is; raise the limits if it looks right",
    Grading.STALE_MODULE: "the top level was too slow to run afresh for each case, so a case may "
    "have failed because of an earlier one; raise `submission_cpu_seconds` to be sure",
    Grading.IN_HIDDEN_CASE: "in a hidden case: {cause}",
    Grading.NOTHING_HANDED_IN: "nothing was handed in",
    Grading.MAY_BE_UNMATCHED: "an unmatched submission may be theirs",
    Grading.GRADER_FAULT: "not graded, through no fault of the student's: {0}; grade again",
    Grading.HELD_BACK: "held back until the teacher has looked at it",
    Grading.SANDBOX_LACKS: lambda note, say: (
        f"the code {_needs(note)}. Grade it on Linux with --sandbox linux, or give it a "
        "`score:` in overrides.yaml"
    ),
    Grading.REFERENCE_NEEDS: lambda note, say: (
        f"the reference {_needs(note)}. Do without that, or grade on Linux with --sandbox linux"
    ),
    Grading.UNMATCHED: "matches nobody on the roster",
    Grading.OTHER_ATTEMPT: "{cause}. To grade another, name it with `file:` in overrides.yaml",
    Grading.CHOOSE_A_FILE: "name one {0}, or choose with `file:` in overrides.yaml",
    Grading.CONSTANT: "gave the same answer to every yes-or-no case, which scores 0",
    Grading.CONSTANT_IN: "one function gave the same answer to every yes-or-no case, which scores "
    "0 in its groups ({all})",
    Grading.NOT_BOOLEAN: "has full marks, but answers {0} where the reference gives True or False; "
    "write `checks: [value]` in the group to fail that, or `checks: [truth]` to allow it",
    Grading.ALLOWANCE_USED: "the time for all the cases together ({0} s of CPU time, or {1} s of "
    "waiting) ran out, so the cases still unfinished count as timeouts, though they may work alone",
    Grading.ONE_TRUTH: "gave answers such as {1} and {2}, but Python counts every one of them as "
    "{0}, which scores 0; return the values True and False, without quotes",
    Grading.SAME_AS_SOLUTION: _same_code,
    Grading.SAME_AS_CLASSMATES: _same_code,
    Grading.MATCH_IS_LONG: "it is too long to be alike by chance",
    Grading.MATCH_IS_RARE: "the rest of the class wrote it in many different ways",
    Grading.MATCH_HAS_MARKS: "they also share comments or names that nobody else has",
    Grading.CAPPED: "capped at {0}%",
    Grading.FAILED_CASES: _failed_cases,
    Grading.ONE_EDIT_AWAY: _one_edit_away,
    Grading.STRAY_PRINTS: "loses {0} of the points only by printing where the reference prints "
    "nothing, as a debugging print does; use overrides.yaml to give credit",
    Grading.NOT_EXPLAINED: "the score stands, but its explanation is incomplete: {0}; grade again",
}
