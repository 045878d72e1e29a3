"""Put a failing case into the pieces that the pages and the terminal show."""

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
from grader.protocol.job import Called, Ending
from grader.protocol.kinds import Running
from grader.reports.views.student import answers, excerpts, failed_tests
from grader.reports.views.student.screens import Screens, screens
from grader.reports.views.student.snippets import snippet
from grader.reports.wording import say
from grader.reports.wording.sentences import line_of

_INPUT_CHARACTERS = 2000
_ARGUMENTS_CHARACTERS = 600
_WHY_A_PROBE = "This one mistake alone. It is an extra case, and does not count towards your score."
_AT_A_LINE = (Verdict.BROKE_RULE, Verdict.ERROR, Verdict.TIMEOUT)
_LabelledCalls = list[tuple[str, list[tuple[str, str]]]]
"""Each function, with the name and the text of each argument."""


class ShownCase:
    """One failing case. The page and the terminal show each piece that is not empty."""

    # These stay empty if a rule was broken, as what the code did is then beside the point.
    expected = actual = arguments_after = arguments_wanted = snippet = how_to_paste = output = ""
    screens: Screens | None = None

    def __init__(self, key: AnswerKey, grade: Grade, example: Example) -> None:
        case, judgement = example.case, example.judgement
        self.example, self.case = example, case
        self.subject = examples.subject(example) if key.has_parts else ""
        """The function or group that it stands for, in an exercise that has several parts."""
        self.is_drawn = example is grade.example or bool(example.mistake)
        self.why = _WHY_A_PROBE if case.is_probe else case.why

        labelled = _labelled(key.exercise, case)
        self.steps = answers.folded(_steps(key.exercise, example, labelled), judgement)
        self.labelled = labelled[len(self.steps.earlier) :][: len(self.steps.shown)]
        self.stdin = text.printable(text.shorten(case.stdin, _INPUT_CHARACTERS), keep="\n\t")
        self.setting = failed_tests.setting(key, example)
        self.command = failed_tests.command(case.test) if case.test else ""
        self.installing = failed_tests.installing(case.test) if case.test else ""

        self.expected_label = "One right answer" if answers.one_of_several(example) else "Expected"
        self.assertion = failed_tests.assertion(judgement)
        self.detail = "" if self.assertion else answers.detail(judgement)
        error = judgement.reason if judgement.verdict in _AT_A_LINE or case.test else None
        self.code = excerpts.line_at(grade, error) if error else ""
        """The student's line that raised, that broke a rule, or that ran last in a test."""
        self.line = line_of(error) if error else ""
        if judgement.verdict is Verdict.BROKE_RULE:
            return

        self.expected, self.actual = answers.expected_and_actual(example)
        self.arguments_after, self.arguments_wanted = _arguments(example)
        self.snippet = snippet(key.exercise, example, _renamed(grade))
        self.how_to_paste = say(grade.paste_at or Note(Running.PASTE_AT))
        self.screens = screens(example)
        if not self.screens:
            self.output = _output(example)
        elif self.screens.seen and self.screens.has_typing:
            self.stdin = ""


def fault_line(grade: Grade) -> str:
    """The line that a load error names."""
    return excerpts.line_at(grade, grade.load_fault) if grade.load_fault else ""


def _arguments(example: Example) -> tuple[str, str]:
    """The arguments as the submission left them and as the reference did, if they differ."""
    both = example.given, example.wanted
    is_checked = Check.ARGUMENTS in example.case.group.checks and example.given.value
    if not is_checked or example.given.arguments == example.wanted.arguments:
        return "", ""
    after, wanted = (values.show(verdicts.arguments_after(example.step, s))[1:-1] for s in both)
    return text.contrasted(after, wanted, _ARGUMENTS_CHARACTERS)


def _output(example: Example) -> str:
    # A script's session has what the earlier steps printed.
    steps = (example.given,) if answers.is_script(example.case) else example.seen.observations
    screen = "".join(seen.screen for seen in steps)
    if any(seen.cut for seen in steps):
        screen += "\n[the rest was cut]"
    return text.printable(screen, keep="\n\t")


@lru_cache(maxsize=1024)  # Many students are shown the same case.
def _labelled(exercise: Exercise, case: Case) -> _LabelledCalls:
    """The calls in parts, if a `spell` hook wrote their arguments, which are then not Python."""
    if all(spelling.as_typed(exercise, call) == spelling.as_python(call) for call in case.calls):
        return []
    calls = ((call.function, spelling.by_parameter(exercise, call)) for call in case.calls)
    return [
        (function, [(name, text.shorten(given[name], _INPUT_CHARACTERS)) for name in given])
        for function, given in calls
    ]


def _renamed(grade: Grade) -> dict[str, str]:
    notes = (each for each in grade.notes if each.kind is Classlist.FUNCTION_RENAMED)
    return {each.fields["name"]: each.fields["students_name"] for each in notes}


def _steps(exercise: Exercise, example: Example, labelled: _LabelledCalls) -> list[str]:
    """The calls, a script's session, a program's command, or a test's code."""
    if labelled:
        return [f"{name} with {' and '.join(map(': '.join, given))}" for name, given in labelled]
    if answers.is_script(example.case):
        return list(answers.session(example))
    if example.case.code:
        return [failed_tests.cut(example.case.code)]
    return answers.steps_as_typed(exercise, example.case, _INPUT_CHARACTERS)


def in_order(key: AnswerKey, grade: Grade) -> list[Example]:
    """The cases to show: the smallest first, or with several parts, in the groups' order."""
    if not key.has_parts:
        return list(grade.examples)
    by_group = sorted(grade.examples, key=lambda each: key.groups[each.case.group].start)
    subjects = list(map(examples.subject, by_group))
    return sorted(by_group, key=lambda each: subjects.index(examples.subject(each)))


def failures(key: AnswerKey, grade: Grade) -> list[ShownCase]:
    return [ShownCase(key, grade, example) for example in in_order(key, grade)]


def heading(grade: Grade, shown: ShownCase) -> str:
    if shown.case.test:
        return f"A test that fails: {shown.case.name}"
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
    step = example.step
    if hook not in exercise.hooks or not exercise.hooks_for(step):
        return ""
    has_answer = example.seen.ending is Ending.RETURNED and example.given.value
    said = bool(values.decode(example.given.value)) if has_answer else None
    # Only the mistake that this very case was seen to show.
    mistakes = (example.mistake,) if example.mistake else ()
    return str(exercise.hooks.call(hook, *exercise.by_position(step), said=said, mistakes=mistakes))


def call_and_result(line: Called) -> tuple[str, str]:
    """Put a line of a trace into words."""
    verb, value = ("raised", line.raised) if line.raised else ("returned", line.returned)
    result = text.printable(f"{verb} {value}")
    if line.call:
        return text.printable(line.call), result
    left_out = f"… {text.counted(line.unrecorded, 'call')} not shown"
    return f"{left_out}, which {result}" if value else left_out, ""
