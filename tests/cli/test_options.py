"""Ctrl-C at start-up, and parameters that share a name with an option."""

import argparse
import sys

import pytest

from grader.cli import arguments
from tests.support import cli, made, process

INTERRUPTING = """
import runpy, sys
class Finder:
    def find_spec(name, *rest):
        if name == {module!r}:
            try:
                raise KeyboardInterrupt
            except KeyboardInterrupt:
                raise {error}
sys.meta_path.insert(0, Finder)
runpy.run_module("grader", run_name="__main__")
"""


@pytest.mark.parametrize(("module", "error"), [("argparse", ""), ("yaml", "ImportError")])
def test_ctrl_c_at_start_up(tmp_path, module, error):
    command = [sys.executable, "-c", INTERRUPTING.format(module=module, error=error)]
    ran = process(tmp_path, "grade", "class", command=command)
    assert (ran.code, ran.err) == (130, "Interrupted. Run the same command again to go on.\n")


def add(folder, parameter, *options):
    reference = f"def f({parameter}):\n    return 'Hi ' + {parameter.partition('=')[0]}\n"
    made(folder, "cases:\n  - call: f('Bo')\n", reference)
    ran = cli(folder, "fixtures", "add", "--group", "g", *options)
    return ran.err or (folder / "fixtures/g.yaml").read_text()


@pytest.mark.parametrize("name", ["name", "why", "group", "call", "config", "help"])
def test_any_parameter_can_follow_two_dashes(tmp_path, name):
    text = add(tmp_path, name, "--name", "first", "--", f"--{name}", "Ada")
    assert "Hi Ada" in text and "name: first" in text


def test_name_goes_to_the_function_only_if_the_call_needs_it(tmp_path):
    assert "Hi Ada" in add(tmp_path, "name", "--name", "Ada")
    text = add(tmp_path, "name='you'", "--name", "Ada")
    assert "Hi you" in text and "name: Ada" in text
    assert "-- --group VALUE" in add(tmp_path, "group")


def options(parser, command=()):
    """Each option that takes a value, with the least that its command needs."""
    needs = [a for a in parser._actions if a.required and a.nargs != argparse.PARSER]
    for action in parser._actions:
        if action.nargs == argparse.PARSER:
            for name, inner in action.choices.items():
                yield from options(inner, (*command, name))
        elif action.option_strings and action.nargs != 0:
            rest = [word for a in needs if a is not action for word in (*a.option_strings, "x")]
            label = " ".join((*command, *action.option_strings))
            yield pytest.param([*command, *rest], action, id=label)


@pytest.mark.parametrize(("command", "action"), list(options(arguments.make_parser())))
def test_no_option_drops_a_repeated_value_in_silence(capsys, command, action):
    option, (first, second) = action.option_strings[0], list(action.choices or "12")[:2]

    def value(*values):
        words = [word for each in values for word in (option, each)]
        return getattr(arguments.parse([*command, *words]), action.dest)

    if isinstance(value(first), list):
        assert value(first, second) == value(first) + value(second)
        return
    assert value(first, first) == value(first)
    assert not capsys.readouterr().err
    assert value(first, second) == value(second)
    told = capsys.readouterr().err
    assert f"{option} takes one value, so `{second}` is used and not `{first}`" in told


def test_a_parameter_may_be_repeated_only_with_the_same_value(tmp_path):
    told = add(tmp_path, "first_name", "--first-name", "Ada", "--", "--first_name=Cy")
    assert "--first_name takes one value, but got `Ada` and `Cy`" in told
    assert "Hi Ada" in add(tmp_path, "who", "--who", "Ada", "--who=Ada")
