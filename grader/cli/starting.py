"""`grader init`."""

from argparse import Namespace

from grader.authoring.init import messages, scaffold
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
    with running.teachers_runner() as runner:
        if options.tests:
            tests = from_tests.make(options.reference, options.tests, runner.run, options.starter)
            contents, lines = tests.contents(), messages.of_test_file(tests, folder)
        else:
            wanted = options.function or []
            doctests = from_doctests.make(options.reference, wanted, runner.run, options.starter)
            contents, lines = doctests.contents(), messages.of_doctests(doctests, folder)
    scaffold.create(folder, contents)
    say(*lines)
    return 0
