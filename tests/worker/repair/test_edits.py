"""The small edits: each kind of slip is undone early in the list, and the layout is kept."""

import ast

import pytest

from grader.authoring.fixtures import mutants
from grader.worker.repair import edits
from tests.support import ROOT

EARLY = 60
# Each is a function's body, with `«slip→what was meant»` in it.
SLIPS = [
    "return a «<→<=» b",
    "return [a[i] for i in range(«len(a) - 1→len(a)»)]",
    "return a[«len(a)→len(a) - 1»]",
    "return «a[b][c]→a[c][b]»",
    "return «a + b / 2→(a + b) / 2»",
    "return a == 1 or «2→a == 2»",
    "total = a\nreturn «totl→total»",
    "«pritn→print»(a)\nreturn b",
    "a.«apend→append»(b)",
    "return «a.length→len(a)»",
    "«a |= {b}→a = a | {b}»\nreturn a",
    "d = «a→a.copy()»\nd.pop()\nreturn d",
    "return «[[0] * a] * b→[[0] * a for _ in range(b)]»",
    "«a = a.sort()→a.sort()»\nreturn a",
    "return «a.sort()→sorted(a)»",
    "«a.lower()→a = a.lower()»\nreturn a",
    "return sorted(a«→, reverse=True»)",
    "«print(a + b)→return a + b»",
    "if a:\n    «→return »f(a - 1, b, c)",
    "for x in a:\n    if x:\n        return True«→\nreturn False»",
    "for x in a:\n    b += x\n«    →»return b",
    "for x in a:\n    «return f(x, b, c)→if f(x, b, c):\n        return True»\nreturn False",
    "for x in a:\n    if x:\n        return 1\n«    else:\n        →»return 0",
    "for x in a:\n    if x:\n        «break→continue»\n    b += x\nreturn b",
    "for x in a:\n    b.add(x)\n    c += f(x, b, c)«→\n    b.remove(x)»\nreturn c",
    "return «a and b→bool(a and b)»",
    "return [(0, 1), (1, 0), «→(0, -1), »(-1, 0)]",
    "return [(0, 1), (1, 0), (-1, 0), «(0, 1)→(0, -1)»]",
    "return [(0, 1), (1, 0), (-1, 0), (0, -1)«, (1, 1), (-1, 1)→»]",
    "return f(a + 1, b, c) or «→f(a, b - 1, c) or »f(a - 1, b, c) or f(a, b + 1, c)",
    "«→if not a:\n    return 0\n»return a[0]",
    "return «→0 <= »a < b and c",
    "print(«→f»'{a} left')",
    "print('«h→H»ello')",
]


def both(body):
    """The wrong and the right function."""
    head, _, rest = body.partition("«")
    choices, _, tail = rest.partition("»")
    bodies = (head + choice + tail for choice in choices.split("→"))
    return ["def f(a, b, c):\n    " + text.replace("\n", "\n    ") + "\n" for text in bodies]


def results(text, names=()):
    return [edits.apply(text, edit) for edit in edits.of(text, names)]


LAYOUTS = {
    "plain": lambda text: text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "windows": lambda text: text.replace("\n", "\r\n"),
    "unended": lambda text: text.rstrip(),
    "comments": lambda text: "# %% Zoë\f\n" + text.replace("c):\n", "c):  # naïve (\n", 1),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_slip_is_undone_early_and_nothing_else_changes(layout):
    for slip in SLIPS:
        wrong, right = map(layout, both(slip))
        assert right in results(wrong)[:EARLY], slip


def test_offsets_count_characters_and_skip_comments():
    text = "x = ('é€𝄞'  # a < b\n     < y)\n"
    assert "x = ('é€𝄞'  # a < b\n     <= y)\n" in results(text)


def test_state_that_outlives_a_call_is_reset():
    default = "def f(x, seen=[]):\n    seen.append(x)\n    return seen\n"
    kept = "seen = []\ndef f(x):\n    seen.append(x)\n    return seen\n"
    for text in (default, kept):
        module = {}
        exec(results(text, ["f"])[0], module)
        assert [list(module["f"](x)) for x in (1, 2)] == [[1], [2]]


def test_only_code_that_the_names_reach_is_edited():
    text = "N = 3\ndef g(x):\n    return x < N\ndef h(x):\n    return x + 1\nf = lambda x: g(x)\n"
    assert {edit.line for edit in edits.of(text, ["f"])} == {1, 3, 6}
    assert 5 in {edit.line for edit in edits.of(text)}


def test_a_cause_ranks_above_an_edit_that_hides_it():
    text = "def f(a):\n    pritn(a)\n    return a\n"
    found = results(text)
    assert found.index(text.replace("pritn", "print")) < found.index("def f(a):\n    return a\n")


def test_the_list_is_bounded_and_has_no_repeats():
    text = "def f(a, b, c):\n" + "".join(f"    a = b[c + {n}] < a - {n}\n" for n in range(80))
    found = results(text)
    assert len(found) == len(set(found) - {text}) == edits.MOST_EDITS


def test_edits_that_overlap_are_refused():
    first, second = (edits.Edit(((0, 2, new),), 1, "name") for new in "ab")
    with pytest.raises(ValueError, match="overlap"):
        edits.apply("xyz", first, second)


def test_every_mutant_of_varied_code_is_python():
    for path in sorted(ROOT.glob("corpus/tuning/right/*.py"))[::4]:
        source = path.read_text("utf-8")
        trees = {ast.dump(ast.parse(mutant.source)) for mutant in mutants.of(source)}
        assert trees and ast.dump(ast.parse(source)) not in trees


@pytest.mark.parametrize(
    "slip",
    [
        "if a«→:»  # why\n    return b",
        "if a «=→==» b:\n    return b",
        "if a:\n    return b\n«else if→elif» c:\n    return a",
        "print« a, b→(a, b)»",
        'print(«“hi”→"hi"»)',
        'print("hi«→"»)',
        "b = len(a«→)»\nreturn b",
        "return len(a)«)→»",
        "return (a[0«)→]»)",
        "return max(a«→,» b)",
        "if a:\n«→    »return b",
        "a = b\n« →»return a",
        "if a:\n    b = c\n«  →»return b",
        "a«++→ += 1»",
        "return a «&&→and» b",
        "«retrun→return» a",
    ],
)
@pytest.mark.parametrize("times", [1, 3])
def test_a_syntax_error_is_repaired_wherever_it_is_repeated(slip, times):
    wrong, right = (text * times for text in both(slip))
    assert right in [edits.apply(wrong, edit) for edit in edits.repairs(wrong)]
    assert edits.of(wrong) == [] == edits.repairs(right)


def test_faults_of_different_kinds_are_repaired_together():
    wrong = "def f(a)\n    if a = 1:\n        print 'one'\n    return len(a\n"
    right = "def f(a):\n    if a == 1:\n        print('one')\n    return len(a)\n"
    assert edits.apply(wrong, edits.repairs(wrong)[0]) == right


@pytest.mark.parametrize("text", ["\0", "(" * 500, "Dear teacher, I was ill?\n" * 50, "'''\n"])
def test_text_that_is_not_python_has_no_edits(text):
    assert edits.of(text) == []
