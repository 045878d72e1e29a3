"""A script or a program that cannot be graded stops the run, with its line and the true remedy."""

import pytest

from tests.support import cli, made

REFERENCE = """\
def f(n):
    yield from range(n)
def ask():
    return input()
def words():
    return open("words.txt").read()
def save():
    open("../out.txt", "w")
if __name__ == "__main__":
    print(input() + input())
"""


@pytest.mark.parametrize(
    "case, line, words",
    [
        ("script: f(2)", 2, "Put `list(...)` or `repr(...)` round it"),
        ("script: |\n      g = f(2)\n      next(g", 4, "not valid Python"),
        ("script: next(gg)", 2, "NameError"),
        ("call: ask()", 2, "under `stdin:`"),
        ("stdin: one", 2, "under `stdin:`"),
        ("call: words()", 2, "under `files:`"),
        ("call: save()", 2, "tried to create, change or delete a file"),
        ("call: asks()", 2, "call ask"),
        ("{stdin: [a, b], expected: ba}", 2, "the reference prints 'ab"),
        ("{call: ask(), script: ask()}", 2, "not both"),
    ],
)
def test_it_is_refused(tmp_path, case, line, words):
    ran = cli(made(tmp_path, f"cases:\n  - {case}\n", REFERENCE), "fixtures", "check")
    assert ran.code == 1 and f"fixtures/g.yaml:{line}: " in ran.out and words in ran.out
    assert "raises: EOFError" not in ran.out and "raises: FileNotFoundError" not in ran.out


def test_an_exception_that_is_the_point_of_a_script_needs_no_raises(tmp_path):
    group = "cases:\n  - script: |\n      g = f(1)\n      next(g)\n      next(g)\n"
    assert cli(made(tmp_path, group, REFERENCE), "fixtures", "check").code == 0
