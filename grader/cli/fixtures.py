"""`grader fixtures add`, `check`, `audit` and `suggest`."""

import shlex
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from grader.authoring import adding, auditing, checking, editing, suggesting
from grader.cli import running
from grader.cli.terminal import say
from grader.errors import InputError
from grader.exercise import config, exercise
from grader.exercise.document import Faults, shown
from grader.exercise.exercise import Exercise
from grader.exercise.model import Arguments, Case, Group
from grader.exercise.reference import python_call
from grader.intake import download
from grader.judging import scoring, verdicts
from grader.judging.assessment import describe
from grader.judging.grades import Example
from grader.reports import feedback
from grader.text import counted, listed

SUGGESTED = "suggested"


def _given_arguments(bare: Exercise, options: Namespace) -> Arguments:
    """The options that argparse left over are the function's parameters."""
    names = bare.reference.parameters
    usage = f"Give {' '.join(f'--{name} VALUE' for name in names)}, or --call."
    typed, words = {}, iter(options.extra)
    for word in words:
        option, equals, value = word.partition("=")
        name = option.removeprefix("--").replace("-", "_")
        if not option.startswith("--") or name not in names or name in typed or options.call:
            raise InputError(f"{word} was not expected here. {usage}")
        if not equals and (value := next(words, None)) is None:
            raise InputError(f"{option} has no value. {usage}")
        typed[name] = value
    if not options.call:
        return adding.typed_arguments(bare, typed)
    try:
        return bare.reader.parsed(bare.reference.read_call(options.call))
    except ValueError as error:
        raise InputError(f"--call: {error}.") from None


def _report(added: adding.Added) -> None:
    new = added.exercise
    written = sum(not case.orientation for case in new.cases)
    turned = f", in {len(new.cases) // written} orientations" if len(new.cases) > written else ""
    say(f"Added {counted(written, 'case')} to {shown(added.path)}{turned}.")
    if added.created:
        say(
            f"That is a new group, which adds {scoring.show(new.cases[0].group.points)} "
            "points to the maximum score."
        )


def add(options: Namespace) -> int:
    faults = Faults()
    bare = exercise.without_cases(config.load(options.config, needs_fixtures=False), faults)
    faults.stop()
    case = Case(
        Group(options.group),
        options.name.strip(),
        (_given_arguments(bare, options),),
        why=options.why,
    )
    with running.teachers_runner() as runner:
        added = adding.add(bare, runner.run, options.group, [case])
        caught = adding.mistakes_caught(added.exercise, runner.run)
    answer = added.exercise.expected[0]
    say(f"{bare.show_call(case.calls[0])}: the reference gives {verdicts.show(answer)}")
    if "draw_text" in bare.hooks:
        drawing = bare.hooks.call("draw_text", *case.calls[0], said=None, mistakes=())
        say(*feedback.indented(drawing))
    _report(added)
    if bare.mistakes:
        say(f"Known mistakes that it catches: {', '.join(caught) or 'none'}")
    return 0


def check(options: Namespace) -> int:
    settings, faults = config.load(options.config), Faults()
    warnings, size = [], ""
    with running.teachers_runner() as runner, faults.collect():
        loaded = exercise.examine(settings, runner.run, faults)
        warnings = checking.warnings(loaded, runner.run)
        points = scoring.show(scoring.max_score(loaded))
        size = (
            f"{counted(len(loaded.cases), 'case')} in {counted(len(loaded.groups), 'group')}, "
            f"{points} points; "
        )
    say(*faults, *(f"Warning: {warning}" for warning in warnings))
    say(
        f"{settings.title} ({settings.origin}): {size}{counted(len(faults), 'fault')}, "
        f"{counted(len(warnings), 'warning')}"
    )
    return int(bool(faults))


def _how_to_add(loaded: Exercise, example: Example) -> Iterator[str]:
    case = example.case
    yield f"    {describe(loaded, example)}"
    if case.group.contract and not loaded.reference.in_place:
        yield "    Add that to a group that has `contract: true`."
    else:
        spelled = loaded.spell(case.calls[0])
        if "call" in editing.call_fields(loaded, case.calls[0]):
            spelled = {"call": python_call(loaded.config.function, case.calls[0])}
        yield (
            "    grader fixtures add --group NAME "
            f"{' '.join(f'--{k} {shlex.quote(v)}' for k, v in spelled.items())}"
        )


def audit(options: Namespace) -> int:
    settings = config.load(options.config)
    with running.runner(options.unconfined) as runner:
        loaded = exercise.load(settings, runner.run)
        findings = auditing.audit(loaded, runner.run, options.tries, options.jobs or runner.jobs)
    for title, known in (
        ("Known mistakes", True),
        (f"Mutants of {shown(settings.reference)}", False),
    ):
        if caught := [
            finding for finding in findings if finding.known == known and finding.caught_by
        ]:
            say(f"{title}, and the groups that catch them:")
            for finding in caught:
                every = len(finding.caught_by) == len(loaded.groups) > 1
                say(
                    f"  {finding.label}: {'every group' if every else ', '.join(finding.caught_by)}"
                )
    gaps = [finding for finding in findings if finding.gap]
    if alike := [finding for finding in findings if not finding.caught_by and not finding.gap]:
        say(f"No search told these apart from the reference ({options.tries:,} tries each):")
        say(*(f"  {finding.label}" for finding in alike))
    if gaps:
        say("Wrong, and not caught:")
    for finding in gaps:
        assert finding.gap is not None
        say(f"  {finding.label}", *_how_to_add(loaded, finding.gap))
    say(
        f"{len(findings) - len(gaps) - len(alike)} caught, {len(alike)} not told apart, "
        f"{len(gaps)} missed"
    )
    return int(bool(gaps))


def suggest(options: Namespace) -> int:
    settings = config.load(options.config)
    submissions = download.read(options.path, settings.file_name).submissions
    with running.runner(options.unconfined) as runner:
        loaded = exercise.load(settings, runner.run)
        if options.write:
            adding.group_path(
                loaded, SUGGESTED
            )  # Refuse now what would be refused after the search.
        existing = [case for case in loaded.cases if case.group.name == SUGGESTED]
        turned = (
            any(case.orientation for case in existing)
            if existing
            else "orientations" in loaded.hooks
        )
        found = suggesting.suggest(
            loaded, runner.run, submissions, options.tries, options.jobs or runner.jobs, turned
        )
        caught = {student for _, students in found.cases for student in students}
        say(
            f"Of {counted(found.passing, 'submission')} with every case passed, "
            f"{len(caught)} differed from the reference in {options.tries:,} tries."
        )
        for example, students in found.cases:
            say(f"  Catches {listed(students)}:", *_how_to_add(loaded, example))
        if found.cases and options.write:
            _report(
                adding.add(
                    loaded,
                    runner.run,
                    SUGGESTED,
                    [replace(e.case, name="") for e, _ in found.cases],
                )
            )
        elif found.cases:
            say("Check that these are fair inputs, then add them all with --write.")
    return 0
