"""Which code shares a fingerprint."""

import pytest

from grader.worker.source import code_traits
from grader.worker.source.sources import Sources

HELPER = "def step(x):\n    return x + 1\n"
WORK = HELPER + "def f(x):\n    y = step(x)\n    return y\n"
BELOW_RETURN = WORK.replace("    y = ", "    return False\n    y = ")
FILLED = "T = []\nfor i in range(3):\n    T.append(i + 1)\ndef f(x):\n    return T[x]\n"


def fingerprint(code):
    sources = Sources({"a.py": code.encode(), "b.py": HELPER.encode()})
    return code_traits.describe(sources, "a.py", ["f"])["fingerprint"]


@pytest.mark.parametrize("code", [WORK, BELOW_RETURN, FILLED])
def test_only_the_substance_counts(code):
    renamed = code.replace("step", "go").replace("y", "z").replace("x", "n").replace("T", "U")
    assert fingerprint(renamed) == fingerprint(code + "print(f(1))\n") == fingerprint(code)
    assert fingerprint(code.replace("+ 1", "+ 2")) != fingerprint(code)


def test_a_helper_may_be_in_another_file():
    imported = WORK.replace(HELPER, "from b import step\n")
    dotted = WORK.replace(HELPER, "import b\n").replace("step", "b.step")
    assert fingerprint(imported) == fingerprint(dotted) == fingerprint(WORK)
