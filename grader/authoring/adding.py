"""Add cases to a group, once they and the edited file are known to be sound."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader import answering, files, text
from grader.authoring import editing
from grader.errors import InputError
from grader.execution.unit import Run
from grader.exercise import config, document, jobs, spelling
from grader.exercise.document import Faults
from grader.exercise.exercise import Exercise
from grader.exercise.fixtures import SCORE_COLUMNS, FixtureReader
from grader.exercise.model import Case
from grader.explaining import trials
from grader.judging.key import AnswerKey
from grader.judging.objections import objection
from grader.reports.wording import say


@dataclass(frozen=True)
class Added:
    path: Path
    created: bool
    key: AnswerKey
    """With just the new cases, in each orientation that their group runs."""


def group_path(exercise: Exercise, group: str) -> Path:
    if exercise.config.built_in:
        raise InputError(
            "The built-in exercise cannot be changed. Copy it with `grader init DIR`, "
            "and work there."
        )
    name = re.sub(r"\.ya?ml$", "", group)
    for path in config.fixture_files(exercise.config.fixtures):
        if path.stem.lower() == name.lower():
            return path
    if not re.fullmatch(r"\w[\w .-]{0,80}", name) or name in SCORE_COLUMNS:
        raise InputError(
            f"`{group}` cannot name a group. Use letters, digits and hyphens, "
            "and no column of scores.csv."
        )
    return exercise.config.fixtures / f"{name}.yaml"


def add(exercise: Exercise, run: Run, group: str, cases: Sequence[Case]) -> Added:
    path, faults = group_path(exercise, group), Faults()
    answers = answering.ask_reference(exercise, run, cases).transcripts
    for case, answer in zip(cases, answers, strict=True):
        # The rules are checked below, where the group's other cases can show the recursion.
        if reason := objection(exercise.reference, case, replace(answer, breach=None)):
            raise InputError(f"{spelling.as_typed(exercise, case.steps[0])}: {say(reason)}")

    created = not path.exists()
    if created:
        original = editing.new_group(exercise, cases[0].group).encode()
    else:
        original = document.read_bytes(path)
        if tests := document.read(path).entries(None, Faults()).get("tests"):
            raise tests.fault(
                "this group's cases are the tests in that file. Write the new test there, "
                "or add the case to another group."
            )
    items = [editing.case_fields(exercise, *pair) for pair in zip(cases, answers, strict=True)]
    edited = editing.appended(original, document.shown(path), items)
    in_group = FixtureReader(exercise).read_group(
        path, document.parse(text.decode(edited), document.shown(path)), faults
    )
    others = FixtureReader(exercise).read_all(faults, without=path)
    faults.stop()

    names = [case.name for case in in_group if not case.generated and not case.orientation][
        -len(cases) :
    ]
    new = [case for case in in_group if case.name in names]
    written = [case for case in new if not case.orientation]
    if [replace(c, group=written[0].group).input for c in cases] != [c.input for c in written]:
        raise InputError(
            f"{document.shown(path)}:1: the case cannot be added to this layout. "
            "Add it in an editor."
        )
    old = {
        c.question: c for c in reversed([*others, *in_group]) if c not in new and not c.generated
    }
    for case in written:
        if twin := old.get(case.question):
            raise InputError(
                f"{twin.place}: this is a duplicate of {twin.group.name}: {twin.id}. "
                "Nothing was added."
            )
    # The whole group is answered, since its checks may follow from all of its cases.
    key = answering.answer(exercise, run, [c for c in in_group if c not in new] + new, faults)
    faults.stop()
    added = replace(key, cases=key.cases[-len(new) :], expected=key.expected[-len(new) :])
    files.replace(path, edited)
    return Added(path, created, added)


def mistakes_caught(key: AnswerKey, run: Run) -> list[str]:
    mistakes = jobs.of_mistakes(key.exercise, key.job)
    return [name for name, job in mistakes.items() if trials.failures(run, job, key.answered)]
