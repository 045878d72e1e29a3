"""Words for the notes of `judging/` and `exercise/`."""

from dataclasses import replace
from functools import partial

from grader.common.notes import Note
from grader.common.text import counted
from grader.exercise.kinds import Hook
from grader.judging.kinds import Difference, Grading, Objection, Weakness
from grader.protocol.kinds import Lack
from grader.reports.wording.characters import described
from grader.reports.wording.sentences import Say, Sentences, fill, place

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
    Lack.MOVING_OPEN_FILES: "a way to remove or rename an open file on Windows",
}
_SKIPPED = "{where}: {test} is not graded, because it is skipped on the reference"
_SAME = " as {names}, flagged because it is too long to be alike by chance"
_TO_SUPPLY = {
    "ModuleNotFoundError": "List the module under `packages:` in the config, or under `files:` if "
    "it is your own.",
    "FileNotFoundError": "List the file under `files:` in the config.",
}


def _needs(note: Note) -> str:
    things = " and ".join(_LACKS.get(name, name.lstrip("_")) for name in note.lists["lacking"])
    return f"needs {things}, which the wasm sandbox lacks"


def place_last(error: Note, say: Say) -> str:
    """An exception, with its file and line after it in brackets."""
    if not (whole := say(error)).startswith(f"{place(error)}: "):
        return whole  # The place is part of the sentence, as it is for a missing function.
    bare = say(replace(error, file="", line=0))
    return f"{bare} ({place(error)})"


def _line(note: Note) -> str:
    return f"line {note.fields['number']} of {note.file or 'the output'}"


def _quoted_line(text: str) -> str:
    return repr(text) if text else "an empty line"


def _file_text(note: Note, say: Say) -> str:
    assert note.cause is not None
    return say(replace(note.cause, file=note.fields["name"]))


def _line_differs(note: Note, say: Say) -> str:
    fields = note.fields
    actual, expected = fields["actual"], fields["expected"]
    if not actual:
        return f"{_line(note)} is empty: it should be {expected!r}"
    if not expected:
        return f"{_line(note)} is {actual!r}: it should be empty"
    return (
        f"{_line(note)} is {actual!r}, not {expected!r}: column {fields['column']} has "
        f"{described(fields['actual_character'])} in place of "
        f"{described(fields['expected_character'])}"
    )


def _with_remedy(template: str, remedy: str, note: Note, say: Say) -> str:
    """Tell of an exception in the teacher's own code. `remedy` is for one that has no other."""
    said = fill(template, note, lambda cause: place_last(cause, say).rstrip("."))
    return f"{said}. {_TO_SUPPLY.get(note.fields['exception']) or fill(remedy, note, say)}"


def _tests_do_not_load(note: Note, say: Say) -> str:
    remedy = "Mend the file, so that pytest runs it beside the reference."
    said = _with_remedy("{where}: the tests do not load: {cause}", remedy, note, say)
    if note.fields["exception"] == "ModuleNotFoundError":
        said += " If it is the students' own file, give its name as `file_name:`."
    return said


def _failed_cases(note: Note, say: Say) -> str:
    counts = zip(note.lists["verdicts"], note.lists["counts"], strict=True)
    kinds = ", ".join(counted(int(count), _FAILURES[verdict]) for verdict, count in counts)
    return fill("failed {failed} of {total} cases", note, say) + f" ({kinds})"


def _one_edit_away(note: Note, say: Say) -> str:
    others = int(note.fields["other_lines"] or 0)
    where = f"{place(note)} and {counted(others, 'other line')}" if others else place(note)
    return (
        f"earns 0, but one small change at {where} passes every case; see the patch in fixes/, "
        "and use overrides.yaml to give credit"
    )


SENTENCES: Sentences = {
    Hook.FAILED: "{at}the `{hook}` hook failed ({problem}); no score depends on it",
    Difference.MEMORY_LIMIT: "went over the memory limit",
    Difference.CALL: ("call {number} of {calls}: {cause}", "call {number} of {calls}"),
    Difference.TYPE: "returned {actual}, not {expected}",
    Difference.PRINTED_NOT_RETURNED: "printed the answer instead of returning it",
    Difference.ARGUMENTS_CHANGED: "changed its arguments",
    Difference.ARGUMENTS_NOT_AS_EXPECTED: "did not leave its arguments as expected",
    Difference.LINE_DIFFERS: _line_differs,
    Difference.LINE_MISSING: lambda note, say: (
        f"{_line(note)} is missing: it should be {_quoted_line(note.fields['expected'])}"
    ),
    Difference.LINE_EXTRA: lambda note, say: (
        f"{_line(note)}, {_quoted_line(note.fields['actual'])}, should not be there"
    ),
    Difference.NOT_CONTAINED: (
        "the output should have {expected!r} after {after!r}",
        "the output should have {expected!r} as whole words, but it is not there",
    ),
    Difference.LAST_LINE: (
        "the last line of the output is {actual!r}: it should be {expected!r}",
        "the last line of the output is {actual!r}: it should not be there",
        "nothing is printed: the last line should be {expected!r}",
    ),
    Difference.NUMBERS: "the numbers in the output should be [{expected}], but they are [{actual}]",
    Difference.EXTRA_NUMBERS: "the output should have only the numbers [{expected}], but it has "
    "[{actual}]",
    Difference.NO_MATCH: "nothing in the output matches the regular expression `{pattern}`",
    Difference.MESSAGE: "the exception's message is {actual}, not {expected}",
    Difference.FILE_NOT_WRITTEN: "did not write {name}",
    Difference.FILE_NOT_REMOVED: "did not remove {name}",
    Difference.FILE_TEXT: _file_text,
    Difference.FILE_BYTES: "the {actual_bytes} bytes of {name} are not the {expected_bytes} that "
    "were expected",
    Objection.RAISES: partial(
        _with_remedy, "the reference raises {cause}", "Mend the case, or add `raises: {exception}`."
    ),
    Objection.BREAKS_RULE: "the reference breaks a rule of `{group}`: {cause}. Change the "
    "reference, or the group's `forbid` or `require`.",
    Objection.UNFINISHED: "the reference does not finish this case ({ending}). Make it smaller, "
    "or raise `limits:`.",
    Objection.NOT_PLAIN: "the reference returns {value}. Have it return plain data, "
    "within `result_bytes`, or write a `script` that puts `list(...)` or `repr(...)` round it.",
    Objection.NOT_PLAIN_IN_SCRIPT: "`{expression}` gives {value}, which cannot be compared. Put "
    "`list(...)` or `repr(...)` round it, or assign it to a name.",
    Objection.NOT_ALLOWED: "the reference {cause}. See what cannot be graded, in docs/limits.md.",
    Objection.NEEDS_INPUT: "the reference asks for more input than this case has. "
    "Add the lines that it reads under `stdin:`.",
    Objection.NEEDS_FILE: "the reference cannot open a file ({cause}). "
    "List it under `files:` in the config.",
    Objection.TOP_LEVEL_NEEDS_FILE: "the reference cannot open a file as it loads ({cause}). "
    "List it under `files:` in the config.",
    Objection.PRINTS_TOO_MUCH: "the reference prints more than `result_bytes`. "
    "Make the case smaller, or raise `limits:`.",
    Objection.WRITES_TOO_MUCH: "with {name}, the reference writes more than `result_bytes`. "
    "Make the case smaller, raise `limits:`, or give the group `checks` without `files`.",
    Objection.NOT_PRINTED: "`expected` is {expected}, but the reference prints {output}. Correct "
    "the case, or remove `expected`.",
    Objection.NOT_MATCHED: "`matches` is `{pattern}`, but the reference prints {output}. Correct "
    "the pattern.",
    Objection.NOTHING_TO_LOOK_FOR: "the reference prints {output}, in which `output: {setting}` "
    "has nothing to look for, so wrong output would pass. Give this case `matches:`, or move it "
    "to a group with `compare: {{output: exact}}`.",
    Objection.NOT_ACCEPTED: "the `{hook}` hook turns down the reference's own answer. Mend the "
    "hook.",
    Objection.HOOK_FAILED: "{fault}.",
    Objection.DOES_NOT_RAISE: "`raises` is {raises}, but the reference returns {answer}. "
    "Correct or remove `raises`.",
    Objection.NOT_AS_STATED: "`expected` is {expected}, but the reference returns {answer}. "
    "Correct the case, or remove `expected`.",
    Objection.TESTS_DO_NOT_LOAD: _tests_do_not_load,
    Objection.NO_TESTS: "{where}: pytest finds no tests in this file. Start each test's name with "
    "`test`, and each class's with `Test` unless it is a `unittest.TestCase`.",
    Objection.NO_TEST_LEFT: "{where}: the reference passes none of these tests, so there is "
    "nothing to grade. Mend the tests or the reference.",
    Objection.TEST_FAILS: partial(
        _with_remedy,
        "{where}: {test} is not graded, because the reference fails it: {cause}",
        "Mend the test or the reference. Each test runs by itself.",
    ),
    Objection.TEST_UNSTEADY: "the reference passed {test} once and then failed it ({cause}). "
    "Make the test give the same result each time.",
    Objection.TEST_SKIPPED: (f"{_SKIPPED} ({{reason}}).", f"{_SKIPPED}."),
    Weakness.CONSTANT_PASSES: "{where}: the answers in `{group}` are all alike ({answer}), so a "
    "constant answer passes the whole group. Add a case with another answer.",
    Weakness.ARGUMENT_PASSES: "{where}: returning the argument unchanged passes the whole group "
    "`{group}`. Add a case where the answer differs from it.",
    Weakness.STARTER_PASSES: "{where}: the starter passes the whole group `{group}`. "
    "Add a case that it fails, or give the group no points.",
    Weakness.EMPTY_PASSES_TESTS: "{where}: an empty solution passes {tests}. Check that each "
    "asserts what it should.",
    Weakness.EMPTY_PASSES_GROUP: "{where}: an empty solution passes every test in `{group}` "
    "({tests}), so it earns all of the group's points. Make the tests assert their results.",
    Weakness.TOLERANCE: "{where}: `tolerance` lets 0 pass for the answer {answer} in `{group}`. "
    "Use `relative_tolerance` in its place.",
    Weakness.DICT_ORDER: "{where}: the reference only reorders a dict in `{group}`, and the order "
    "is not compared. If it matters, add `compare: {{dict_order: true}}`.",
    Weakness.ARGUMENTS_UNCHECKED: "{where}: the reference changes its arguments in `{group}`, and "
    "that is not compared. Add `checks: [{inferred_checks}, arguments]` if it matters, or else "
    "`checks: [{inferred_checks}]`.",
    Weakness.OUTPUT_UNCHECKED: "{where}: the reference prints in `{group}`, and that is not "
    "compared. Add `checks: [{inferred_checks}, output]` if it matters, or else `checks: "
    "[{inferred_checks}]`.",
    Weakness.HELPER_NOT_GIVEN: "the reference has {file} beside it, but these students import it "
    "and do not: {students}. If you handed it out, list it under `files:` and grade again.",
    Weakness.UNSTEADY: "{where}: the reference gave another answer in `{group}` when it ran "
    "again, so right solutions may fail. Pass the time or other changing values in as arguments.",
    Weakness.SUSPECT_CASE: "{where}: {failing} of the {passing_the_rest} students who pass the "
    "rest fail the case {case}. Check that the case is fair, and that the reference is right on "
    "it.",
    Grading.ABOVE_MAXIMUM: "overrides are in points, and put these above the maximum: {students}",
    Grading.WALL_CLOCK: "timed out by the wall clock, which a busy machine can cause; grade again "
    "without --unconfined, or with --fresh",
    Grading.SLOW_IN_WASM: "failed only by timing out, and the wasm sandbox counts some work, such "
    "as searching long strings, as far slower than it is; raise the limits if it looks right",
    Grading.STALE_MODULE: "the top level was too slow to run afresh for each case, so a case may "
    "have failed because of an earlier one; raise `submission_cpu_seconds` to be sure",
    Grading.IN_HIDDEN_CASE: "in a hidden case: {cause}",
    Grading.NOTHING_HANDED_IN: "nothing was handed in",
    Grading.MAY_BE_UNMATCHED: "an unmatched submission may be theirs",
    Grading.GRADER_FAULT: "not graded, through no fault of the student's: {fault}; grade again",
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
    Grading.CHOOSE_A_FILE: "name one {file_name}, or choose with `file:` in overrides.yaml",
    Grading.CONSTANT: "gave the same answer to every yes-or-no case, which scores 0",
    Grading.CONSTANT_IN: "one function gave the same answer to every yes-or-no case, which scores "
    "0 in its groups ({groups})",
    Grading.NOT_BOOLEAN: "has full marks, but answers {answer} where the reference gives True or "
    "False; write `checks: [value]` in the group to fail that, or `checks: [truth]` to allow it",
    Grading.ALLOWANCE_USED: "the time for all the cases together ({cpu_seconds} s of CPU time, or "
    "{wait_seconds} s of waiting) ran out, so the cases still unfinished count as timeouts, "
    "though they may work alone",
    Grading.ONE_TRUTH: "gave answers such as {answer} and {other_answer}, but Python counts every "
    "one of them as {truth}, which scores 0; return the values True and False, without quotes",
    Grading.SAME_AS_SOLUTION: ("has the same {part}" + _SAME, "has the same code" + _SAME),
    Grading.SAME_AS_CLASSMATES: ("has the same {part}" + _SAME, "has the same code" + _SAME),
    Grading.SIMILAR_CODE: "has similar code to {name}, with {percent}% shared",
    Grading.NO_REPR: "the class {class_name} lacks the `__repr__` or `__str__` that a case uses",
    Grading.CAPPED: "capped at {percent}%",
    Grading.FAILED_CASES: _failed_cases,
    Grading.ONE_EDIT_AWAY: _one_edit_away,
    Grading.ONLY_WORDING: "would pass {groups} with {settings} under `compare:`; set that if the "
    "wording is free, as no score changes until you do",
    Grading.ONLY_EXTRA_NUMBERS: "fails {groups} only for printing other numbers too; if that is "
    "fine, give those cases a `matches:`, or use an override",
    Grading.NOT_EXPLAINED: "the score stands, but its explanation is incomplete: {fault}; grade "
    "again",
}
