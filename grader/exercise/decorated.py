"""Weigh and hide the tests of a group with `decorators: true`, as Gradescope's decorators say."""

from dataclasses import replace
from fractions import Fraction

from grader.common import text
from grader.common.errors import InputError
from grader.exercise import redacting, testfiles
from grader.exercise.exercise import Config
from grader.exercise.model import Case

HIDDEN_SUFFIX = "_hidden"


def cases(config: Config, file: Case, listed: list[testfiles.Listed]) -> list[Case]:
    """Make a case of each test. Visible ones carry a copy of the file without the hidden ones."""
    step, found = file.test, testfiles.cases(file, listed)
    assert step is not None
    pairs = list(zip(listed, found, strict=True))
    secret = [(each, case) for each, case in pairs if case.decorators.hides]
    if not secret or file.group.hidden:
        return found
    for _, case in secret:
        if not case.code:
            raise InputError(
                f"{file.group.tests}:1: {case.name} is hidden, but is inherited from another file "
                "or made by code, so it cannot be kept from students. Write it out in this file."
            )
    name = file.group.name + HIDDEN_SUFFIX
    if any(path.stem == name for path in config.fixtures.iterdir()):
        raise InputError(
            f"{file.place}: its hidden tests become the group `{name}`, which exists already. "
            "Rename one of the groups."
        )
    if step.source in (text.decode(data) for data in config.files.values()):
        raise InputError(
            f"{file.place}: {file.name} has hidden tests, but `files:` lays it beside each "
            "submission. Move what other files need from it to a module of its own."
        )
    visible = [each for each, case in pairs if not case.decorators.hides]
    classes = {each[0].partition("::")[0] for each in visible}
    source = redacting.without(step.source, {each[1] for each, _ in secret}, classes)
    shown = testfiles.cases(replace(file, steps=(replace(step, source=source),)), visible)
    group = replace(file.group, name=name if shown else file.group.name, hidden=True)
    return [*shown, *(replace(case, group=group) for _, case in secret)]


def with_points(tests: list[Case]) -> list[Case]:
    """Give one file's tests their points, and each group the sum of its tests'.

    A test's points are its weight, unless the fixture has `points` for them to share.
    """
    if not tests or not tests[0].group.decorators:
        return tests
    points = [test.decorators.weight for test in tests]
    if not tests[0].group.points_are_weights:
        shares = points if any(points) else [Fraction(1)] * len(tests)
        each_share = tests[0].group.points / sum(shares)
        points = [share * each_share for share in shares]
    totals = {test.group: Fraction(0) for test in tests}
    for test, worth in zip(tests, points, strict=True):
        totals[test.group] += worth
    groups = {group: replace(group, points=total) for group, total in totals.items()}
    if tests[0].group.all_or_nothing:  # No test can earn part of the points.
        points = [Fraction(0)] * len(tests)
    return [
        replace(test, group=groups[test.group], points=worth)
        for test, worth in zip(tests, points, strict=True)
    ]
