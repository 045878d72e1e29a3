"""What only the WebAssembly sandbox has to get right: fuel, the stack, memory and its host."""

import pytest

from grader.protocol import steps
from grader.protocol.budget import Budget
from grader.protocol.job import Ending, Job, Limits
from grader.runner import sandboxes, supervisor
from grader.runner.local import Runner
from tests.sandboxes import needs_wasm

pytestmark = [needs_wasm, pytest.mark.slow]
CACHED = "import functools\n@functools.lru_cache(None)\ndef g(n): return n and g(n - 1) + 1\n"
NO_LIMIT = "import sys; sys.setrecursionlimit(10**8)\n"
HOST = "import time; host = time.process_time.__globals__['_host']\n"
RETURNED, TIMEOUT = Ending.RETURNED, Ending.TIMEOUT


@pytest.fixture(scope="module")
def run():
    runner = Runner(sandboxes.choose(False, "wasm"))

    def run(source, cases=2, **limits):
        inputs = tuple(steps.encode([steps.Call("f", (n,))]) for n in range(cases))
        return runner.run(Job({"a.py": source.encode()}, ("f",), "", inputs, Limits(**limits)))

    yield run
    runner.close()


def endings(outcome):
    return [seen.ending for seen in outcome.transcripts]


def at_first(body):
    return f"def f(n):\n    if n == 0: exec({body!r}, {{}})"


@pytest.mark.parametrize(
    ("body", "possible"),
    [
        (CACHED + "assert g(950) == 950", {RETURNED}),
        (CACHED + "g(-1)", {Ending.RAISED}),
        (NO_LIMIT + CACHED + "g(-1)", {Ending.RAISED, Ending.CRASHED}),
        (NO_LIMIT + "def g(n): return n and g(n - 1)\ng(50_000)", {RETURNED}),
        (NO_LIMIT + "def g(): g()\ng()", {Ending.MEMORY_LIMIT, Ending.CRASHED}),
        ("bytearray(28 << 20)", {RETURNED}),
        ("bytearray(40 << 20)", {Ending.MEMORY_LIMIT}),
        ("x = []\nwhile True: x.append(bytes(9999))", {Ending.MEMORY_LIMIT}),
        (HOST + "while True: host.reply('x' * 65536)", {Ending.CRASHED}),
        (HOST + """host.reply('0 {"ending": "returned"}\\n')""", {Ending.CRASHED}),
        (HOST + "host.sleep(-1.0)", {RETURNED}),
    ],
)
def test_stack_memory_and_floods_cost_only_that_case(run, body, possible):
    first, second = endings(run(at_first(body), memory_megabytes=32))
    assert first in possible and second is RETURNED


@pytest.mark.parametrize(
    "body",
    ["import select; select.select([], [], [], 999)", "import os\nwhile 1: os.urandom(9999)"],
)
def test_a_guest_that_burns_no_fuel_is_stopped_too(run, body):
    assert endings(run(at_first(body), case_cpu_seconds=0.02)) == [TIMEOUT, RETURNED]


def test_endless_top_level_statements_are_skipped(run):
    outcome = run("x = 1\nwhile True: pass\ndef f(n): pass", case_cpu_seconds=0.1)
    assert [note.line for note in outcome.loading.notes] == [2]
    assert endings(outcome) == [RETURNED] * 2


def test_hangs_do_not_cost_the_other_cases_and_are_charged_the_same_each_time(run, monkeypatch):
    budgets = []
    monkeypatch.setattr(
        supervisor, "Budget", lambda limits: budgets.append(Budget(limits)) or budgets[-1]
    )
    for _ in range(2):
        source = "def f(n):\n    while n % 10 == 0: pass"
        outcome = run(source, 60, case_cpu_seconds=0.02, submission_cpu_seconds=0.1)
        assert endings(outcome) == [RETURNED if n % 10 else TIMEOUT for n in range(60)]
    assert budgets[0].left == budgets[1].left
