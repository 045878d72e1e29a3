"""What a real worker observes of scripts, of programs, and of anything that reads input."""

import ast

import pytest

from grader.protocol import steps, values
from grader.protocol.job import Ending, Job, Limits
from grader.protocol.steps import Call, Program, Statement
from grader.reports.wording import say
from grader.runner import sandboxes
from grader.runner.local import Runner


@pytest.fixture(scope="module")
def run():
    runner = Runner(sandboxes.choose(False))

    def run(code, *cases, names=(), files=None, limits=None, **more):
        """Each case is its steps and its standard input."""
        inputs = tuple(steps.encode(case, False, True, stdin) for case, stdin in cases)
        program = any(isinstance(case[0], Program) for case, _ in cases)
        files = {name: text.encode() for name, text in {"mine.py": code, **(files or {})}.items()}
        more |= {"program": program, "chosen_file": "mine.py"}
        return runner.run(Job(files, names, "bank.py", inputs, limits or Limits(), **more))

    yield run
    runner.close()


def script(*sources, names=(), imports=(), stdin=""):
    def statement(source):
        used = tuple(name for name in names if name in source)
        return Statement(source, used, imports, isinstance(ast.parse(source).body[0], ast.Expr))

    return [statement(source) for source in sources], stdin


def typing(stdin, *argv):
    return [Program(argv)], stdin


def results(transcript):
    seen = transcript.observations
    return [say(step.error) if step.error else values.decode(step.value) for step in seen]


def only(outcome):
    return [seen.observations[0] for seen in outcome.transcripts]


BANK = """\
list, count = [1], 0
class Jar:
    def __init__(self):
        self.coins = []
    def put(self, n):
        global count
        count += 1
        self.coins.append(1 / n)
        return self.coins
def upto(n):
    yield from range(n)
"""
NAMES = ("Jar", "upto", "count")


def test_a_script_sees_values_as_they_were_and_goes_on_after_an_exception(run):
    case = script("j = Jar()", "j.put(1)", "j.put(0)", "j.put(2)", "len(_)", "count", names=NAMES)
    first, second = run(BANK, case, case, names=NAMES).transcripts
    error = "mine.py line 8: ZeroDivisionError: division by zero"
    assert results(first) == results(second) == [None, [1.0], error, [1.0, 0.5], 2, 3]


def test_a_script_has_its_own_names_and_takes_the_students_live(run):
    case = script(
        "list(upto(2))",
        "later = lambda: count",
        "class Big(Jar):\n    def put(self, n):\n        return super().put(n * 2)",
        "Big().put(2)",
        "*[later() for _ in 'ab'], 0",
        "import bank",
        "bank.list",
        names=NAMES,
    )
    (seen,) = run(BANK, case, names=NAMES).transcripts
    assert results(seen) == [[0, 1], None, None, [0.25], (1, 1, 0), None, [1]]


def test_a_scripts_imports_are_silent_and_fall_back_on_the_students_names(run):
    imports = ("from math import floor", "from noisy import two", "from absent import upto")
    case = script("floor(2.5), two, list(upto(1))", imports=imports)
    files = {"noisy.py": "import bank\nprint('hello')\ntwo = 2 * bank.list[0]"}
    outcome = run(BANK + "floor = 9", case, names=NAMES, files=files)
    assert results(outcome.transcripts[0]) == [(2, 2, [0])] and not only(outcome)[0].screen


def test_a_lacking_name_is_unusable_and_a_renamed_one_is_found(run):
    names = ("upto", "Pot", "total")
    case = script("total([])", "Pot().put(1)", names=names)
    outcome = run(BANK, case, ([Call("total")], ""), names=names, renamed={"Pot": "Jar"})
    assert [step.error_types for step in only(outcome)] == [(steps.UNUSABLE,)] * 2
    assert results(outcome.transcripts[0])[1] == [1.0]


def test_an_endless_statement_ends_its_script_alone(run):
    cases = script("while True: pass", "count", names=NAMES), script("count", names=NAMES)
    outcome = run(BANK, *cases, names=NAMES, limits=Limits(case_cpu_seconds=0.1))
    assert [seen.ending for seen in outcome.transcripts] == [Ending.TIMEOUT, Ending.RETURNED]


def test_a_program_is_fresh_whole_and_shown_as_typed(run):
    code = """\
import sys, helper
helper.runs.append(1)
if __name__ == "__main__":
    name = input("Name: ")
    print("Hello,", name, sys.argv[1:], helper.runs)
    if name == "exit":
        sys.exit("Bye")
print(1 / len(name))
print("end")
"""
    cases = typing("Zoë\nspare\n", "-n"), typing("exit"), typing("\n")
    outcome = run(code, *cases, files={"helper.py": "runs = []"})
    whole, left, failed = only(outcome)
    assert whole.screen.startswith("Name: Zoë\nHello, Zoë ['-n'] [1]\n0.33")
    assert (left.value, left.printed) == ("null", "Hello, exit [] [1]\nBye\n")
    assert left.screen == "Name: exit\nHello, exit [] [1]\nBye\n"
    assert (failed.error.line, failed.printed) == (8, "Hello,  [] [1]\n")
    assert not outcome.loading.notes


def test_a_helpers_exception_ends_a_program_and_a_syntax_error_stops_it_loading(run):
    (seen,) = only(run("import helper\nprint(1)", typing(""), files={"helper.py": "\n1 / 0"}))
    assert (seen.error.file, seen.error.line, seen.printed) == ("helper.py", 2, "")
    assert run("print(1)\nif", typing("")).fault.details[0] == "SyntaxError"


READERS = [
    "a, b = input(), input()",
    "a, b = sys.stdin.read().split()[:2]",
    "a, b = input(), sys.stdin.readline()",
    "a, b = [line for line in sys.stdin][:2]",
    "a, b = sys.stdin.buffer.readline(), sys.stdin.buffer.readline()",
    "a, b = open(0).readlines()[:2]",
    "a, b = open('/dev/stdin', 'rb').read().split()[:2]",
    "import os; a, b = os.read(0, 99).split()[:2]",
    "import fileinput; lines = fileinput.input(); a, b = next(lines), next(lines)",
    "from getpass import getpass; a, b = getpass(), getpass('Again: ')",
    "sys.stdin.reconfigure(encoding='ascii'); a, b = sys.stdin.read(1), sys.stdin.read(2)",
    "with sys.stdin as f: a, b = next(f), next(f)",
    "import io; sys.stdin = io.TextIOWrapper(sys.stdin.detach()); a, b = input(), input()",
    "a = []\nwhile True:\n  try: a.append(input())\n  except EOFError: break\na, b = a[:2]",
]


@pytest.mark.parametrize("reader", READERS)
def test_every_way_to_read_gets_its_own_cases_input(run, reader):
    outcome = run(
        f"import sys\n{reader}\nprint(int(a) + int(b))", typing("1\n2\n9\n"), typing("3\n4")
    )
    assert [seen.printed for seen in only(outcome)] == ["3\n", "7\n"]
    assert not any(seen.refused for seen in outcome.transcripts)


@pytest.mark.parametrize(
    "handler",
    ["ValueError: pass", "Exception: print('Again')", ": print('Again')", "EOFError: continue"],
)
def test_asking_for_more_input_than_there_is_says_so(run, handler):
    code = (
        f"while True:\n  try:\n    if int(input('n: ')) > 5: break\n  except {handler}\nprint('ok')"
    )
    short, enough = only(run(code, typing("1\n2\n"), typing("7\n")))
    said = "mine.py line 3: asked for more input than there is (this case types 2 lines)"
    assert (say(short.error), short.screen, short.printed) == (said, "n: 1\nn: 2\nn: ", "")
    assert enough.printed == "ok\n"


def test_calls_scripts_and_programs_share_a_job_but_no_state(run):
    code = """\
import helper
from sys import stdin
def ask():
    helper.asked += 1
    return input("? "), stdin.readline(), helper.asked
if __name__ == "__main__":
    print(ask())
"""
    call = [Call("ask")], "a\nb\nc\n"
    cases = call, typing("d\ne"), script("ask()", "ask()", names=["ask"], stdin="f\ng\n"), call
    outcome = run(code, *cases, names=("ask",), files={"helper.py": "asked = 0"})
    first, program, twice, last = outcome.transcripts
    assert results(first) == results(last) == [("a", "b\n", 1)]
    assert program.observations[0].printed == "('d', 'e', 1)\n"
    assert results(twice)[0] == ("f", "g\n", 1) and "more input" in results(twice)[1]


def test_a_programs_pauses_are_skipped_and_its_dice_are_seeded(run):
    code = """\
import random, time
end = time.time() + 600
while time.time() < end:
    time.sleep(30)
print(random.randint(1, 100))
"""
    assert [seen.printed for seen in only(run(code, typing(""), typing("")))] == ["50\n"] * 2
