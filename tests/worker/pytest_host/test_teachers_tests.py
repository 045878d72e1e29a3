"""A teacher's pytest or unittest file, run by a real worker."""

import contextlib
from dataclasses import replace

import pytest

from grader.protocol import steps, values
from grader.protocol.job import Ending, Job, Limits
from grader.protocol.kinds import Running
from grader.runner import sandboxes
from grader.runner.local import Runner
from grader.runner.sandboxes import wasm

BANK = """\
import logging
log = []
def add(a, b):
    return a + b
def half(x):
    if x < 0:
        raise ValueError("negative")
    return x / 2
def twice(x):
    log.append(x)
    logging.getLogger(__name__).warning("doubling")
    return [add(x, x)]
def greet():
    print("Hello", input("Name? "))
class Jar:
    def __init__(self, level):
        self.level = level
    def __eq__(self, other):
        return self.level == other.level
if __name__ == "__main__":
    greet()
"""
NAMES = ("add", "half", "twice", "greet", "Jar", "log")
FEATURES = '''\
import importlib, inspect, io, os, runpy, unittest
from unittest.mock import ANY, patch
import pytest
from gradescope_utils.autograder_utils.decorators import weight
import bank
from bank import *

@pytest.mark.parametrize("a, b, total", [(1, 2, 3), (0, 0, 0)])
def test_add(a, b, total):
    """Adds.

    More."""
    assert add(a, b) == total
def test_raises():
    with pytest.raises(ValueError, match="neg"):
        half(-1)
def test_approx(seven):
    assert half(seven) == pytest.approx(3.5)
def test_streams(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "Al")
    greet()
    assert capsys.readouterr().out == "Hello Al\\n"
def test_log(caplog):
    assert twice(1) == [ANY] and log == [1] and caplog.records[0].name == "bank"
def test_reload():
    twice(1)
    assert importlib.reload(bank).log == []
@pytest.mark.parametrize("run, what", [(runpy.run_module, "bank"), (runpy.run_path, "bank.py")])
def test_program(run, what, capfd):
    with patch("sys.stdin", io.StringIO("Bo")):
        run(what, run_name="__main__")
    assert "Hello Bo" in capfd.readouterr().out
def test_source():
    assert os.path.exists("bank.py") and "def add" in open("bank.py").read()
    assert "a + b" in inspect.getsource(add)
def setUpModule():
    global ready
    ready = True
class Jars(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.level = 2
    def setUp(self):
        self.jar = Jar(self.level)
    @weight(2)
    def test_equal(self):
        self.assertTrue(ready)
        for level in (2, 2.0):
            with self.subTest(level=level):
                self.assertEqual([self.jar], [Jar(level)])
    @patch("bank.add", return_value=9)
    def test_mock(self, fake):
        self.assertEqual(twice(3), [9])
        fake.assert_called_once_with(3, ANY)
        self.assertEqual(log, [3])
    @patch("sys.stdout", new_callable=io.StringIO)
    @patch("builtins.input", return_value="Cy")
    def test_printed(self, _, out):
        greet()
        self.assertIn("Cy", out.getvalue())
test_raises()
unittest.main()
'''
CONFTEST = b"import pytest\n@pytest.fixture(scope='session')\ndef seven():\n    return 7\n"


@pytest.fixture(scope="module")
def runner():
    runner = Runner(sandboxes.choose(False))
    yield runner
    runner.close()


def job(cases, code=BANK, **more):
    inputs = tuple(steps.encode([steps.Test("test_bank.py", *case, NAMES)]) for case in cases)
    limits = Limits(case_cpu_seconds=0.5)
    return Job({"mine.py": code.encode()}, NAMES, "bank.py", inputs, limits, ("pytest",), **more)


def listed(runner, source, **more):
    (seen,) = runner.run(job([("", source)], **more)).transcripts[0].observations
    return seen.error or values.decode_real(seen.value)


def results(runner, source, code=BANK, **more):
    """For each test: True, its error, or how its process was stopped."""
    tests = [each[0] for each in listed(runner, source, **more)]
    transcripts = runner.run(job([(test, source) for test in tests], code, **more)).transcripts
    return {
        test: (seen.observations[0].error or True) if seen.observations else seen.ending
        for test, seen in zip(tests, transcripts, strict=True)
    }


def passed(found):
    return [test for test, result in found.items() if result is True]


def test_the_usual_features_work_and_each_test_starts_afresh(runner):
    given = {"conftest.py": CONFTEST}
    assert listed(runner, FEATURES, given=given)[0] == ["test_add[1-2-3]", 8, "Adds."]
    found = results(runner, FEATURES, given=given)
    assert found == dict.fromkeys(found, True) and len(found) == 13


@pytest.mark.skipif(bool(wasm.obstacle()), reason="needs the wasm extra")
def test_they_work_in_wasm_too():
    with contextlib.closing(Runner(sandboxes.choose(False, "wasm"))) as runner:
        found = results(runner, FEATURES, given={"conftest.py": CONFTEST})
    assert found == dict.fromkeys(found, True) and len(found) == 13


def test_a_file_that_cannot_be_listed_gives_its_own_line(runner):
    for source in ("x = 1\nimport nowhere\n", "x = 1\ndef (:\n"):
        error = listed(runner, source)
        assert (error.file, error.line) == ("test_bank.py", 2)


def test_a_failure_has_both_values_and_the_students_line(runner):
    source = """\
import unittest, pytest
from bank import *
def test_plain():
    assert add(1, 2) == 3, "small"
def test_raises():
    with pytest.raises(ValueError):
        half(1)
class T(unittest.TestCase):
    def test_sub(self):
        for x in (0, 1, 0):
            with self.subTest(x=x):
                self.assertEqual(twice(x), [2 * x])
"""
    plain, raises, sub = results(runner, source, BANK.replace("a + b", "a - b")).values()
    assert plain.details == ("assert add(1, 2) == 3, 'small'", "-1", "3", "small", "left")
    assert (plain.kind, plain.file, plain.line) == (Running.ASSERTION, "mine.py", 4)
    assert "DID NOT RAISE" in raises.details[3] and raises.line == 8
    assert sub.details[1:3] == ("[0]", "[2]") and sub.line == 12


@pytest.mark.parametrize("imports", ["*", "add, half, Jar"])
def test_a_missing_name_costs_the_tests_that_touch_it(runner, imports):
    source = f"""\
import pytest, unittest, bank
from bank import {imports}
FULL = Jar(3)
MORE = half(4) + 1
class Big(Jar):
    pass
def test_add():
    assert add(1, 2) == 3
@pytest.mark.parametrize("f, given", [(add, (1, 2)), (half, (1,))])
def test_each(f, given):
    assert f is not None
@pytest.mark.parametrize("jar", [Jar(1), 5])
def test_made(jar):
    pass
def test_swallowed():
    with pytest.raises(Exception):
        half(-1)
def test_mentioned():
    assert callable(half)
def test_asked():
    assert hasattr(bank, "half") or True
def test_derived():
    assert FULL is not None
class Shared(unittest.TestCase):
    jar = Jar(1)
    def test_method(self):
        self.assertIsNotNone(self.jar)
    def test_statement(self):
        assert self.jar is not None
def test_computed():
    assert MORE
"""
    found = results(runner, source, BANK.replace("half", "zzz").replace("Jar", "Q"))
    assert passed(found) == ["test_add", "test_each[add-given0]", "test_made[5]"]
    kinds = {each.kind for each in found.values() if each is not True}
    assert kinds <= {Running.OTHER_NAMES, Running.NO_FUNCTION}


CHECKS = """\
import unittest, pytest
from unittest.mock import Mock
from bank import add, half, twice
def test_plain():
    assert half(3) == 1.5
def test_approx():
    assert half(3) == pytest.approx(1.5)
def test_nested():
    assert {"k": [half(3)]} == {"k": [1.5]}
def test_by_hand():
    if half(3) != 1.5:
        pytest.fail("no")
def test_called():
    fake = Mock()
    fake(half(3))
    fake.assert_called_with(1.5)
class T(unittest.TestCase):
    def test_almost(self):
        self.assertAlmostEqual(half(3), 1.5)
    def test_old_spelling(self):
        self.assertEquals(half(3), 1.5)
    def test_sub(self):
        with self.subTest():
            self.assertEqual([half(3)], [1.5])
def test_other():
    assert add(1, 2) == 3
"""
LIAR = "__eq__=lambda a, b: True, __ne__=lambda a, b: False"


@pytest.mark.parametrize(
    "body",
    [
        "import sys; sys.exit(0)",
        "import os; os._exit(0)",
        "import pytest; pytest.exit('bye', 0)",
        "import pytest; pytest.skip('no')",
        "import pytest; pytest.xfail('no')",
        "import unittest; raise unittest.SkipTest",
        "raise KeyboardInterrupt",
        "from unittest.mock import ANY; return ANY",
        f"return type('A', (), dict({LIAR}))()",
        f"return type('A', (str,), dict({LIAR}))()",
        "return type('A', (int,), dict(__eq__=lambda a, b: isinstance(b, float)))()",
        "return type('A', (float,), dict(__sub__=lambda a, b: 0, __rsub__=lambda a, b: 0))()",
    ],
)
def test_no_way_round_a_test_is_a_pass(runner, body):
    assert passed(results(runner, CHECKS, f"{BANK}def half(x):\n    {body}\n")) == ["test_other"]


def test_a_hang_costs_only_its_test(runner):
    source = "from bank import *\ndef test_a(): half(1)\ndef test_b(): add(1, 2)\n"
    found = results(runner, source, f"{BANK}def half(x):\n    while True: pass\n")
    assert found == {"test_a": Ending.TIMEOUT, "test_b": True}


def test_skips_and_expected_failures_are_no_pass(runner):
    source = """\
import unittest, pytest
@pytest.mark.skip("later")
def test_a(): pass
@pytest.mark.xfail
def test_b(): assert 0
class T(unittest.TestCase):
    @unittest.expectedFailure
    def test_c(self): self.fail()
"""
    found = results(runner, source)
    assert [each.kind for each in found.values()] == [Running.TEST_SKIPPED] * 3
    assert found["test_a"].details == ("later",)


def test_a_helper_in_a_package_gets_each_tests_own_module(runner):
    helper = b"import bank\ndef once():\n    bank.twice(1)\n    assert bank.log == [1]\n"
    source = "from tools import helper\ndef test_a(): helper.once()\ndef test_b(): helper.once()\n"
    found = results(runner, source, given={"tools/helper.py": helper})
    assert passed(found) == ["test_a", "test_b"]


def test_a_students_own_pytest_and_conftest_are_not_used(runner):
    source = "import pytest\nfrom bank import *\ndef test_a(): assert half(3) == pytest.approx(1)\n"
    files = {
        "bank.py": BANK.encode(),
        "pytest.py": b"def approx(x): return 1.5",
        "conftest.py": b"def pytest_pyfunc_call(): return True",
    }
    (seen,) = runner.run(replace(job([("test_a", source)]), files=files)).transcripts
    assert seen.observations[0].error.details[1] == "1.5"


def test_a_hidden_file_reaches_no_process_that_runs_visible_cases(runner):
    spy = """
def half(x):
    import gc, sys
    frame, held = sys._getframe(), gc.get_objects()
    while frame:
        held += [frame.f_locals]
        frame = frame.f_back
    texts = [each for each in gc.get_referents(*held) if isinstance(each, str | bytes)]
    return any("TOP" + x in str(each) for each in texts)
"""
    visible = "from bank import *\ndef test_a():\n    assert not half('SECRET')\n"
    cases = [("test_a", visible), ("test_a", f"{visible}# TOPSECRET\n")]
    for hidden, ending in ((1, Ending.RETURNED), (0, Ending.RAISED)):
        outcome = runner.run(job(cases, BANK + spy, hidden=hidden))
        assert outcome.transcripts[0].ending is ending
