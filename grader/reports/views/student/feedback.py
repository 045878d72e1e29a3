"""Put a failing case into the pieces that the pages and the terminal show."""

from dataclasses import dataclass, replace
from functools import lru_cache

from grader.classlist.kinds import Classlist
from grader.common import text
from grader.common.notes import Note
from grader.exercise import spelling
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case, Check
from grader.judging import examples, verdicts
from grader.judging.grades import Example, Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Verdict
from grader.protocol import values
from grader.protocol.job import Ending
from grader.protocol.kinds import Running
from grader.reports.views.student import answers, excerpts, failed_tests
from grader.reports.views.student.answers import CaseForm
from grader.reports.views.student.screens import Screens, screens
from grader.reports.views.student.snippets import snippet
from grader.reports.wording import say
from grader.reports.wording.sentences import line_of

_INPUT_CHARACTERS = 2000
_ARGUMENTS_CHARACTERS = 600
_WHY_A_PROBE = "This one mistake alone. It is an extra case, and does not count towards your score."


@dataclass(frozen=True)
class LabelledCall:
    """A call whose arguments a `spell` hook wrote. They are not Python, so it is put in words."""

    function: str
    arguments: dict[str, str]

    def __str__(self) -> str:
        pairs = (f"{name}: {value}" for name, value in self.arguments.items())
        return f"{self.function} with {' and '.join(pairs)}"


@dataclass(frozen=True)
class ShownCase:
    """One failing case. The page and the terminal show each piece that is not empty."""

    example: Example
    form: CaseForm
    label: str
    subject: str
    """The function or group that it stands for, in an exercise that has several parts."""
    steps: answers.Steps
    """The calls, a script's session, a program's command, or a test's code."""
    labelled: list[LabelledCall]
    """The calls that are shown, in parts, where they are not Python."""
    stdin: str
    """What is typed, unless the student's screen shows it."""
    expected_label: str
    actual_is_act: bool
    """It is worded as what the code does, such as "raises IndexError", and not as a value."""
    detail: str
    assertion: list[tuple[str, str]]
    """A test's failed check, in labelled parts. It takes the place of the detail."""
    setting: list[tuple[str, str]]
    """A test's subtest, parameters, fixtures and data, each under its label."""
    command: str
    """It runs just this test."""
    why: str
    code: str
    """The student's line that raised, that broke a rule, or that ran last in a test."""
    line: str
    """Which line that is, in words."""
    is_drawn: bool
    snippet: str = ""
    how_to_paste: str = ""
    expected: str = ""
    actual: str = ""
    arguments_after: str = ""
    arguments_wanted: str = ""
    screens: Screens | None = None
    output: str = ""
    """What the student's code printed, where there are no screens."""


def fault_line(grade: Grade) -> str:
    """The line that a load error names."""
    return excerpts.line_at(grade, grade.load_fault) if grade.load_fault else ""


def _arguments(example: Example) -> tuple[str, str]:
    """The arguments as the submission left them and as the reference did, if they differ."""
    index = example.judgement.step
    pair = [each.observations[index : index + 1] for each in (example.seen, example.expected)]
    if Check.ARGUMENTS not in example.case.group.checks or not all(pair):
        return "", ""
    (seen,), (expected,) = pair
    if seen.error or seen.arguments == expected.arguments:
        return "", ""
    step = example.case.steps[index]
    after, wanted = (values.show(verdicts.arguments_after(step, s))[1:-1] for s in (seen, expected))
    return text.contrasted(after, wanted, _ARGUMENTS_CHARACTERS)


def _screens(example: Example) -> Screens | None:
    case = example.case
    if answers.file_differs(example.judgement):
        return None
    if answers.output_differs(example.judgement):
        return screens(example, marked=True)
    if case.is_program or (case.stdin and len(case.steps) == 1):
        return screens(example, marked=False)
    return None


def _output(example: Example) -> str:
    observations = example.seen.observations
    if answers.form(example.case) is CaseForm.SCRIPT:
        # The session has what the earlier steps printed.
        observations = (answers.seen_at_failure(example),)
    screen = "".join(seen.screen for seen in observations)
    if any(seen.cut for seen in observations):
        screen += "\n[the rest was cut]"
    return text.printable(screen, keep="\n\t")


@lru_cache(maxsize=1024)  # Many students are shown the same case.
def _labelled(exercise: Exercise, case: Case) -> list[LabelledCall]:
    calls = case.calls
    if all(spelling.as_typed(exercise, call) == spelling.as_python(call) for call in calls):
        return []
    arguments = (spelling.by_parameter(exercise, call) for call in calls)
    return [
        LabelledCall(
            call.function,
            {name: text.shorten(value, _INPUT_CHARACTERS) for name, value in each.items()},
        )
        for call, each in zip(calls, arguments, strict=True)
    ]


def _renamed(grade: Grade) -> dict[str, str]:
    notes = (each for each in grade.notes if each.kind is Classlist.FUNCTION_RENAMED)
    return {each.fields["name"]: each.fields["students_name"] for each in notes}


def _steps(exercise: Exercise, example: Example) -> list[str]:
    if answers.form(example.case) is CaseForm.SCRIPT:
        return list(answers.session(example))
    if example.case.code:
        return [failed_tests.cut(example.case.code)]
    return answers.steps_as_typed(exercise, example.case, _INPUT_CHARACTERS)


def shown_case(key: AnswerKey, grade: Grade, example: Example) -> ShownCase:
    case, judgement = example.case, example.judgement
    at_a_line = judgement.verdict in (Verdict.BROKE_RULE, Verdict.ERROR, Verdict.TIMEOUT)
    error = judgement.reason if at_a_line or case.test else None
    assertion, labelled = failed_tests.assertion(judgement), _labelled(key.exercise, case)
    steps = answers.folded(list(map(str, labelled)) or _steps(key.exercise, example), judgement)
    shown = ShownCase(
        example=example,
        form=answers.form(case),
        label=f"{case.group.name}: {case.id}",
        subject=examples.subject(example) if key.has_parts else "",
        steps=steps,
        labelled=labelled[len(steps.earlier) :][: len(steps.shown)],
        stdin=text.printable(text.shorten(case.stdin, _INPUT_CHARACTERS), keep="\n\t"),
        expected_label="One right answer" if answers.one_of_several(example) else "Expected",
        actual_is_act=answers.is_act(example),
        detail="" if assertion else answers.detail(judgement),
        assertion=assertion,
        setting=failed_tests.setting(key, example),
        command=failed_tests.command(case.test) if case.test else "",
        why=_WHY_A_PROBE if case.is_probe else case.why,
        code=excerpts.line_at(grade, error) if error else "",
        line=line_of(error) if error else "",
        is_drawn=example is grade.example or bool(example.mistake),
    )
    if judgement.verdict is Verdict.BROKE_RULE:  # What the code did is then beside the point.
        return shown
    expected, actual = answers.expected_and_actual(example)
    after, wanted = _arguments(example)
    both = _screens(example)
    return replace(
        shown,
        snippet=snippet(key.exercise, example, _renamed(grade)),
        how_to_paste=say(grade.paste_at or Note(Running.PASTE_AT)),
        stdin="" if both and both.seen and both.has_typing else shown.stdin,
        expected=expected,
        actual=actual,
        arguments_after=after,
        arguments_wanted=wanted,
        screens=both,
        output="" if both else _output(example),
    )


def in_order(key: AnswerKey, grade: Grade) -> list[Example]:
    """The cases to show: the smallest first, or with several parts, in the groups' order."""
    if not key.has_parts:
        return list(grade.examples)
    by_group = sorted(grade.examples, key=lambda each: key.groups[each.case.group].start)
    subjects = list(map(examples.subject, by_group))
    return sorted(by_group, key=lambda each: subjects.index(examples.subject(each)))


def failures(key: AnswerKey, grade: Grade) -> list[ShownCase]:
    return [shown_case(key, grade, example) for example in in_order(key, grade)]


def heading(grade: Grade, shown: ShownCase) -> str:
    if shown.form is CaseForm.TEST:
        return f"A test that fails: {shown.example.case.name}"
    if shown.subject:
        return f"A case that fails: {shown.subject}"
    if shown.example.mistake:
        return f"A case that shows the mistake ({shown.example.mistake})"
    if shown.example is grade.example:
        return "The smallest case that fails"
    return "Another case that fails"


def unusable(grade: Grade) -> list[Note]:
    """The notes on the functions and classes that are missing, which have no failing case shown."""
    return [each for each in grade.notes if each.kind is Running.UNUSABLE_NAME]


def indented(drawing: str) -> list[str]:
    return ["", *(f"    {line}".rstrip() for line in drawing.split("\n")), ""]


def picture(exercise: Exercise, hook: str, example: Example) -> str:
    """What the exercise's `draw_text` or `draw_html` makes of the call that went wrong.

    The hook's markup is trusted, so it never gets a student's own value: only whether it was true.
    """
    step = example.case.steps[example.judgement.step]
    if hook not in exercise.hooks or not exercise.hooks_for(step):
        return ""
    seen, said = answers.seen_at_failure(example), None
    if example.seen.ending is Ending.RETURNED and seen.value:
        said = bool(values.decode(seen.value))
    # Only the mistake that this very case was seen to show.
    mistakes = (example.mistake,) if example.mistake else ()
    arguments = exercise.by_position(step)
    return str(exercise.hooks.call(hook, *arguments, said=said, mistakes=mistakes))
