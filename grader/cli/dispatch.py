"""Run the command that was asked for, and turn its failure into a message and an exit code."""

import importlib
import os
import sys

from grader.cli import arguments
from grader.cli.terminal import complain
from grader.common.errors import GraderFault, InputError


def run(argv: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    options = arguments.parse(argv)
    try:
        module, function = options.command.split(".")
        code: int = getattr(importlib.import_module(f"grader.cli.{module}"), function)(options)
        sys.stdout.flush()
        return code
    except InputError as error:
        complain(*error.args)
        return 2
    except GraderFault as fault:
        complain(f"The grader could not run code here: {fault}. Try again, or on another computer.")
        return 1
    except BrokenPipeError:  # As with `grader trace ... | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
