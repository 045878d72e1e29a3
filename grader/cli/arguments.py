"""The command line's commands and options."""

import argparse
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.cli.terminal import complain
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


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


class _Once(argparse.Action):
    """Stores an option's value. A later one wins, as scripts expect, but never in silence."""

    is_given = False

    def __call__(self, parser: Any, options: Any, value: Any, option: str | None = None) -> None:
        if self.is_given and value != (first := getattr(options, self.dest)):
            complain(f"Warning: {option} takes one value, so `{value}` is used and not `{first}`.")
        self.is_given = True
        setattr(options, self.dest, value)


class _Parser(argparse.ArgumentParser):
    """The parser of the program and of each command. It drops no value in silence."""

    def __init__(self, **settings: Any) -> None:
        # No abbreviations: each one would be a promise that a later option could break.
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, _Once)


_COUNT = {"type": _positive, "metavar": "N"}
_CONFINEMENT = ("--sandbox", "--unconfined")
_SHARED: dict[str, tuple[str, dict[str, Any]]] = {
    "--config": (
        "the exercise (default: ./config.yaml, else the built-in one)",
        {"type": Path, "metavar": "FILE"},
    ),
    "--jobs": ("how many to run at once (default: the cores, plus one)", _COUNT),
    "--sandbox": (
        "how to confine the code (default: linux where it works, else wasm)",
        {"choices": ("linux", "wasm")},
    ),
    "--unconfined": ("run the code without confinement, if you trust it", {"action": "store_true"}),
    "--no-fixes": (
        "do not search failing work for the line to fix",
        {"action": "store_false", "dest": "fixes"},
    ),
    "--tries": ("inputs to search (default: 5000)", _COUNT | {"default": 5000}),
}
"""The options that several commands have, each with its help and its settings."""


def _command(commands: Any, name: str, summary: str, *shared: str) -> argparse.ArgumentParser:
    """Add a command, with some of the `_SHARED` options."""
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    for option in shared:
        about, settings = _SHARED[option]
        parser.add_argument(option, help=about, **settings)
    return parser


def _flag(parser: argparse.ArgumentParser, name: str, about: str) -> None:
    parser.add_argument(name, action="store_true", help=about)


def _path(parser: argparse.ArgumentParser, name: str, shown: str, about: str, **more: Any) -> None:
    parser.add_argument(name, type=Path, metavar=shown, help=about, **more)


def _grade(commands: Any) -> None:
    shared = ("--config", "--no-fixes", "--jobs", *_CONFINEMENT)
    grade = _command(commands, "grade", "grade a folder or an LMS download", *shared)
    _path(grade, "path", "PATH", "a folder, a zip or one file")
    _path(grade, "--out", "DIR", "where to write (default: results)", default=Path("results"))
    _path(grade, "--roster", "FILE", "a CSV of the class, or the LMS's gradebook export")
    _flag(grade, "--fresh", "run everything again, ignoring the cache")
    grade.add_argument(
        "--scheduler", metavar="ADDRESS", help="run submissions on this Dask cluster"
    )


def _export(commands: Any) -> None:
    export = _command(commands, "export", "write a gradebook CSV")
    folders = "the folder that `grade` wrote, or one for each exercise of a term"
    _path(export, "results", "RESULTS", folders, nargs="+")
    _path(export, "--output", "FILE", "the file to write", required=True)
    _path(export, "--gradebook", "FILE", "the LMS's own export, to fill in")
    column = "the assignment, when the gradebook has several; one for each folder, in order"
    export.add_argument("--column", action="append", metavar="TITLE", help=column)
    scaling = "scale each exercise to this many points (default: the column's)"
    export.add_argument("--points", type=_points, metavar="N", help=scaling)
    _flag(export, "--overwrite", "replace different grades that are there already")
    _flag(export, "--zero-missing", "give 0 to the missing, unreadable and ambiguous")


def _check(commands: Any) -> None:
    shared = ("--config", "--no-fixes", *_CONFINEMENT)
    check = _command(commands, "check", "show one submission's feedback", *shared)
    _path(check, "path", "FILE", "one student's file, folder or zip")


def _trace(commands: Any) -> None:
    summary = "show the reference at work, step by step"
    _command(commands, "trace", summary, "--config").add_argument(
        "arguments", nargs="+", metavar="ARGUMENT", help="the function's arguments, in order"
    )


def _fixtures(commands: Any) -> None:
    group = _command(commands, "fixtures", "add, check, audit and suggest cases")
    commands = group.add_subparsers(dest="action", required=True, metavar="COMMAND")
    add = _command(commands, "add", "add a case, with the reference's answer", "--config")
    add.epilog = (
        "Give the function's arguments as --PARAMETER VALUE, or the whole call with --call, "
        "or statements with --script TEXT, or a program's arguments with --argv WORD ... "
        "--stdin TEXT gives the lines that are typed; alone, it runs the program. "
        "--matches PATTERN is searched for in the output, in place of comparing that. "
        "After --, every option is a parameter, even one called name, group or help."
    )
    add.add_argument(
        "--group", required=True, metavar="NAME", help="the group, which is created if need be"
    )
    add.add_argument("--name", help="the case's name in reports")
    add.add_argument("--why", metavar="TEXT", help="shown to a student who fails the case")
    add.add_argument("--call", help="the call, with Python literals as arguments")
    _command(commands, "check", "report every fault in the fixtures", "--config")
    shared = ("--config", "--tries", "--jobs", *_CONFINEMENT)
    _command(commands, "audit", "see which wrong solutions the fixtures catch", *shared)
    summary = "find cases for submissions that pass but are wrong"
    suggest = _command(commands, "suggest", summary, *shared)
    _path(suggest, "path", "PATH", "the submissions")
    _flag(suggest, "--write", "add the cases to the group `suggested`")


def _pack(commands: Any) -> None:
    group = _command(commands, "pack", "pack the exercise for students or for Gradescope")
    commands = group.add_subparsers(dest="action", required=True, metavar="COMMAND")
    summary = "write a folder with which students check their own work"
    students = _command(commands, "students", summary, "--config")
    _path(students, "--output", "DIR", "a new or empty folder", required=True)
    groups = "the groups to hand out (default: the written, visible cases)"
    students.add_argument("--groups", action="extend", type=_names, metavar="A,B", help=groups)
    summary = "write a Gradescope autograder"
    gradescope = _command(commands, "gradescope", summary, "--config")
    _path(gradescope, "--output", "FILE", "the zip to write", required=True)


def _init(commands: Any) -> None:
    init = _command(commands, "init", "copy the built-in exercise, or start a new one")
    _path(init, "folder", "DIR", "where to put it")
    _path(init, "--reference", "FILE", "your solution to the new exercise")
    _path(init, "--starter", "FILE", "the file that students start from; its code earns nothing")
    functions = "a function or class in it that students write; may be repeated (default: all)"
    init.add_argument("--function", action="append", metavar="NAME", help=functions)
    tests = "your unittest or pytest files, to grade with, as a group each; may be repeated"
    _path(init, "--tests", "FILE_OR_FOLDER", tests, action="append")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="grader", description="Grade a class's solutions to a Python exercise.")
    parser.add_argument("--version", action="version", version=f"grader {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for add_command in (_grade, _export, _check, _trace, _fixtures, _pack, _init):
        add_command(commands)
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    """Read the command line. The result's `command` names a function in `commands.py`."""
    parser = make_parser()
    parameters: list[str] = []
    if argv[:2] == ["fixtures", "add"] and "--" in argv:
        argv, parameters = argv[: argv.index("--")], argv[argv.index("--") + 1 :]
    options, extra = parser.parse_known_args(argv)
    if "action" in options:
        options.command += f"_{options.action}"
    if extra and options.command != "fixtures_add":
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    options.extra = extra + parameters
    return options
