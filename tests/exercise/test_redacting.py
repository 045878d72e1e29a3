"""What is cut from a test file with its hidden tests, and what stays."""

import ast

import pytest

from grader.exercise import redacting

HIDDEN = "def test_hidden({}):\n    assert f({})\n"
VISIBLE = "def test_visible():\n    assert f(kept)\n"


def cut(source):
    lines = source.split("\n")
    hidden = {number for number, line in enumerate(lines, 1) if "def test_hidden" in line}
    left = redacting.without(source, hidden, set())
    assert left.count("\n") == source.count("\n")
    ast.parse(left)
    return left


@pytest.mark.parametrize(
    "source",
    [
        "a = 'SECRET'\nb = [a]\n" + HIDDEN.format("", "b"),
        "@pytest.fixture\ndef data():\n    return 'SECRET'\n" + HIDDEN.format("data", "1"),
        "# SECRET\n" + HIDDEN.format("", "1") + "    # SECRET\n",
        "if True:\n    def test_hidden(): assert f('SECRET')\n",
        "class Fake:\n    x = 'SECRET'\n" + HIDDEN.format("", "Fake"),
        "class Fake:\n    def get(self):\n        return 'SECRET'\n" + HIDDEN.format("", "Fake()"),
        "a = {}\na['k'] = 'SECRET'\n" + HIDDEN.format("", "a"),
        "class Never:\n    @visibility('hidden')\n    def test_x(self):\n        f('SECRET')\n"
        + HIDDEN.format("", "1"),
    ],
)
def test_what_only_a_hidden_test_uses_is_cut(source):
    left = cut("kept = 1\n" + source + VISIBLE)
    assert "SECRET" not in left
    assert "kept = 1" in left and VISIBLE in left


@pytest.mark.parametrize(
    "shared",
    [
        "kept = 1\n",
        "kept = {}\nkept['k'] = 1\n",
        "kept = []\nkept.append(1)\n",
        'kept = """\n# text"""\n',
        "class kept:\n    def __eq__(self, other):\n        return True\n",
    ],
)
def test_what_a_visible_test_uses_too_stays(shared):
    assert shared in cut(shared + HIDDEN.format("", "kept") + VISIBLE)
