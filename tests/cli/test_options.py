"""Ctrl-C at start-up, and parameters that share a name with an option."""

import sys

import pytest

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
