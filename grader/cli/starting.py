"""`grader init`."""

from argparse import Namespace

from grader.authoring.init import scaffold
from grader.authoring.init.from_doctests import planning as from_doctests
from grader.authoring.init.from_tests import planning as from_tests
from grader.cli import running
from grader.cli.terminal import say
from grader.common.errors import InputError


def init(options: Namespace) -> int:
    folder = options.folder
    if options.reference is None:
        for option in ("tests", "function", "starter"):
            if getattr(options, option):
                raise InputError(
                    f"--{option} needs --reference, the file that holds your solution."
                )
        scaffold.create(folder, scaffold.built_in_files())
        say(f"Copied the built-in exercise to {folder}. From there, run: grader grade PATH")
        return 0
    if options.tests and options.function:
        raise InputError("The tests say which functions students write. Leave out --function.")
    planning = from_tests if options.tests else from_doctests
    with running.teachers_runner() as runner:
        chosen = options.tests or options.function or []
        plan = planning.make(options.reference, chosen, runner.run, options.starter)
    scaffold.create(folder, plan.contents())
    say(*plan.messages(folder))
    return 0
