"""`grader pack students` and `grader pack gradescope`."""

from argparse import Namespace

from grader.cli import running
from grader.cli.terminal import complain, say
from grader.common import text
from grader.common.points import points_text
from grader.exercise import config
from grader.pack.gradescope import archive
from grader.pack.students import handout as kits
from grader.pipeline import answering
from grader.reports.terminal.verdict_text import left_to_a_person


def students(options: Namespace) -> int:
    settings = config.load(options.config)
    kits.check_folder(options.output)
    with running.teachers_runner() as runner:
        key = answering.load(settings, runner.run)
    kit = kits.make(key, options.groups)
    kits.write(kit.files, options.output)
    groups = dict.fromkeys(case.group.name for case in kit.cases)
    say(
        f"Wrote {options.output}: {text.listed(sorted(kit.files))}.",
        f"It checks {text.counted(len(kit.cases), 'case')}, from {', '.join(groups)}.",
        f"Students run: python {kits.SCRIPT}",
        *left_to_a_person(key),
    )
    for group in kit.left_out:
        complain(
            f"Warning: the group `{group.name}` is left out, because an `accept` hook judges it "
            "and a kit holds no hooks."
        )
    if kit.gives_full_marks:
        complain(
            "Warning: the kit holds every graded case, so a table of its answers would earn full "
            "marks. Add other cases in a group with `hidden: true`, or choose fewer with --groups."
        )
    return 0


def gradescope(options: Namespace) -> int:
    settings = config.load(options.config)
    with running.teachers_runner() as runner:
        key = answering.load(settings, runner.run)
        archive.write(key, runner.run, options.output)
    complain(*(f"Warning: {warning}" for warning in archive.warnings(key)))
    say(
        f"Wrote {options.output} for {settings.title} ({settings.origin}).",
        f"Upload it to a programming assignment worth {points_text(key.max_score)} points. "
        "It holds the answers, so keep it from students.",
        *left_to_a_person(key),
    )
    if settings.late or settings.overrides:
        say("It has no late rule and no overrides. Set those in Gradescope.")
    return 0
