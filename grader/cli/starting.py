"""`grader init`."""

from argparse import Namespace

from grader import answering
from grader.authoring import starting
from grader.cli import running
from grader.cli.terminal import say
from grader.errors import InputError
from grader.exercise import config
from grader.text import counted


def init(options: Namespace) -> int:
    folder = options.folder
    if (options.reference is None) != (options.function is None):
        raise InputError(
            "--reference and --function go together. Give both, "
            "or neither for the built-in exercise."
        )
    if options.reference is None:
        starting.create(folder, starting.built_in_files())
        say(f"Copied the built-in exercise to {folder}. From there, run: grader grade PATH")
        return 0
    with running.teachers_runner() as runner:
        contents, cases, skipped = starting.new_files(
            options.reference, options.function, runner.run
        )
        starting.create(folder, contents)
        say(f"Started an exercise in {folder}, with {counted(cases, 'case')} from the doctests.")
        say(*(f"Warning: left out {doctest}." for doctest in skipped))
        try:
            if cases:
                starting.write_checks(answering.load(config.load(folder), runner.run))
        except InputError as error:
            say(*(f"Warning: {fault}" for fault in error.args))
    say(
        "From there, add cases with: "
        f"grader fixtures add --group examples --call '{options.function}(...)'"
    )
    return 0
