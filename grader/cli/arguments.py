"""The command line's commands and options."""

import argparse
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.version import VERSION

_MOST_DIGITS = 100


def _positive(text: str) -> int:
    if len(text) > _MOST_DIGITS or not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _points(text: str) -> Fraction:
    if len(text) > _MOST_DIGITS or not text.replace(".", "", 1).isdecimal() or not Fraction(text):
        raise argparse.ArgumentTypeError("give a number above 0, such as 10 or 2.5")
    return Fraction(text)


_SHARED: dict[str, dict[str, Any]] = {
    "--config": {
        "type": Path,
        "metavar": "FILE",
        "help": "the exercise (default: ./config.yaml, else the built-in one)",
    },
    "--jobs": {
        "type": _positive,
        "metavar": "N",
        "help": "how many to run at once (default: the cores, plus one)",
    },
    "--sandbox": {
        "choices": ("linux", "wasm"),
        "help": "how to confine the code (default: linux where it works, else wasm)",
    },
    "--unconfined": {
        "action": "store_true",
        "help": "run the code without confinement, if you trust it",
    },
    "--no-fixes": {
        "action": "store_true",
        "help": "do not search failing work for the line to fix",
    },
    "--tries": {
        "type": _positive,
        "default": 5000,
        "metavar": "N",
        "help": "inputs to search (default: 5000)",
    },
}


def _command(
    commands: Any, name: str, function: str, summary: str, *shared: str
) -> argparse.ArgumentParser:
    # No abbreviations: each one would be a promise that a later option could break.
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=summary, description=summary, allow_abbrev=False
    )
    parser.set_defaults(command=function)
    for option in shared:
        parser.add_argument(option, **_SHARED[option])
    return parser


def _fixture_commands(commands: Any) -> None:
    group = _command(commands, "fixtures", "", "add, check, audit and suggest cases")
    commands = group.add_subparsers(required=True, metavar="COMMAND")
    add = _command(
        commands, "add", "fixtures.add", "add a case, with the reference's answer", "--config"
    )
    add.epilog = (
        "Give the function's arguments as --PARAMETER VALUE, or the whole call with --call. "
        "After --, every option is a parameter, even one called name, group or help."
    )
    add.add_argument(
        "--group", required=True, metavar="NAME", help="the group, which is created if need be"
    )
    add.add_argument("--name", help="the case's name in reports")
    add.add_argument("--why", metavar="TEXT", help="shown to a student who fails the case")
    add.add_argument("--call", help="the call, with Python literals as arguments")
    _command(commands, "check", "fixtures.check", "report every fault in the fixtures", "--config")
    searching = ("--config", "--tries", "--jobs", "--sandbox", "--unconfined")
    _command(
        commands,
        "audit",
        "fixtures.audit",
        "see which wrong solutions the fixtures catch",
        *searching,
    )
    suggest = _command(
        commands,
        "suggest",
        "fixtures.suggest",
        "find cases for submissions that pass but are wrong",
        *searching,
    )
    suggest.add_argument("path", type=Path, metavar="PATH", help="the submissions")
    suggest.add_argument(
        "--write", action="store_true", help="add the cases to the group `suggested`"
    )


def _pack_commands(commands: Any) -> None:
    group = _command(commands, "pack", "", "pack the exercise for students or for Gradescope")
    commands = group.add_subparsers(required=True, metavar="COMMAND")
    students = _command(
        commands,
        "students",
        "packing.students",
        "write a folder with which students check their own work",
        "--config",
    )
    students.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="a new or empty folder"
    )
    students.add_argument(
        "--groups",
        metavar="A,B",
        help="the groups to hand out (default: the written, visible cases)",
    )
    gradescope = _command(
        commands, "gradescope", "packing.gradescope", "write a Gradescope autograder", "--config"
    )
    gradescope.add_argument(
        "--output", type=Path, required=True, metavar="FILE", help="the zip to write"
    )


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="grader",
        description="Grade a class's solutions to a Python exercise.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"grader {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    grade = _command(
        commands,
        "grade",
        "grading.grade",
        "grade a folder or an LMS download",
        "--config",
        "--no-fixes",
        "--jobs",
        "--sandbox",
        "--unconfined",
    )
    grade.add_argument("path", type=Path, metavar="PATH", help="a folder, a zip or one file")
    grade.add_argument(
        "--out",
        type=Path,
        default=Path("results"),
        metavar="DIR",
        help="where to write (default: results)",
    )
    grade.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help="a CSV of the class, or the LMS's gradebook export",
    )
    grade.add_argument(
        "--fresh", action="store_true", help="run everything again, ignoring the cache"
    )
    grade.add_argument(
        "--scheduler", metavar="ADDRESS", help="run submissions on this Dask cluster"
    )

    export = _command(commands, "export", "exporting.export", "write a gradebook CSV")
    export.add_argument(
        "results", type=Path, metavar="RESULTS", help="the folder that `grade` wrote"
    )
    export.add_argument(
        "--output", type=Path, required=True, metavar="FILE", help="the file to write"
    )
    export.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="the LMS's own export, to fill in"
    )
    export.add_argument(
        "--column", metavar="TITLE", help="the assignment, when the gradebook has several"
    )
    export.add_argument(
        "--points",
        type=_points,
        metavar="N",
        help="scale to this many points (default: the column's)",
    )
    export.add_argument(
        "--overwrite", action="store_true", help="replace different grades that are there already"
    )
    export.add_argument(
        "--zero-missing",
        action="store_true",
        help="give 0 to the missing, unreadable and ambiguous",
    )

    check = _command(
        commands,
        "check",
        "grading.check",
        "show one submission's feedback",
        "--config",
        "--no-fixes",
        "--sandbox",
        "--unconfined",
    )
    check.add_argument("path", type=Path, metavar="FILE", help="one student's file, folder or zip")
    trace = _command(
        commands, "trace", "tracing.trace", "show the reference at work, step by step", "--config"
    )
    trace.add_argument(
        "arguments", nargs="+", metavar="ARGUMENT", help="the function's arguments, in order"
    )
    _fixture_commands(commands)
    _pack_commands(commands)

    init = _command(
        commands, "init", "starting.init", "copy the built-in exercise, or start a new one"
    )
    init.add_argument("folder", type=Path, metavar="DIR", help="where to put it")
    init.add_argument(
        "--reference", type=Path, metavar="FILE", help="your solution to the new exercise"
    )
    init.add_argument(
        "--function",
        action="append",
        metavar="NAME",
        help="a function or class in it that students write; may be repeated (default: all)",
    )
    init.add_argument(
        "--tests", type=Path, metavar="FILE", help="your unittest or pytest file, to grade with"
    )

    parameters: list[str] = []
    if argv[:2] == ["fixtures", "add"] and "--" in argv:
        argv, parameters = argv[: argv.index("--")], argv[argv.index("--") + 1 :]
    options, extra = parser.parse_known_args(argv)
    if extra and options.command != "fixtures.add":
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    options.extra = extra + parameters
    return options
