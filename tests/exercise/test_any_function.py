"""Other exercises, with three lines of config and no hooks; and `grader init`."""

import shutil

import pytest

from tests.support import ECHO, RIGHT, ROOT, cli, grade, made, snapshot, table, write

DOCTESTED = '''
def f(items, k=1):
    """
    >>> f([3, 1], 2)
    (1, 3)
    >>> data = {"b: #": 1}
    >>> print(f(data))
    ('b: #',)
    >>> f([1], k=-1)
    Traceback (most recent call last):
    ValueError: negative
    """
    if k < 0:
        raise ValueError("negative")
    return tuple(sorted(items)[:k])
'''


@pytest.mark.parametrize(
    ("settings", "pairs"),
    [
        (
            "",
            [
                ("(1, [2, {3}], {(4,): None}, b'5')", "(1, [2, {3}], {(4,): None}, b'5')", True),
                ("(1, 2)", "[1, 2]", False),
                ("[(1, 2)]", "[[1, 2]]", False),
                ("{1: 2, 3: 4}", "collections.OrderedDict([(3, 4), (1, 2)])", True),
                ("{1: 2}", "{'1': 2}", False),
                ("2", "2.0", True),
                ("1", "True", False),
                ("False", "None", False),
                ("0.3", "0.1 + 0.2", False),
                ("float('nan')", "math.nan", True),
                ("[1, 2]", "[2, 1]", False),
                ("[1, 2]", "iter([1, 2])", False),
                ("'a'", "type('S', (str,), {'__eq__': lambda *_: True})('b')", False),
                ("[]", "(lambda l: l.append(l) or l)([])", False),
            ],
        ),
        (
            "compare: {tolerance: 1e-6, ignore_order: true}",
            [
                ("{'a': [0.3]}", "{'a': [0.1 + 0.2]}", True),
                ("0.3", "0.31", False),
                ("10000000", "10000001", False),
                ("[(1, 2), 0.3]", "[0.1 + 0.2, (1, 2)]", True),
                ("[(1, 2)]", "[(2, 1)]", False),
                ("[1, 1, 2]", "[1, 2, 2]", False),
            ],
        ),
    ],
)
def test_comparison(tmp_path, settings, pairs):
    answers = ", ".join(f"{actual}" for _, actual, _ in pairs)
    numbered = "cases:\n" + "".join(
        f'  - call: "f({e}, {n})"\n' for n, (e, _, _) in enumerate(pairs)
    )
    made(tmp_path, numbered, "def f(x, n):\n    return x\n", settings)
    graded = grade(
        tmp_path, {"ada.py": f"import collections, math\ndef f(x, n):\n    return [{answers}][n]"}
    )
    assert [row["verdict"] == "passed" for row in graded.cases("ada")] == [
        same for *_, same in pairs
    ]
    assert float(graded["ada"]["score"]) == round(
        10 * sum(same for *_, same in pairs) / len(pairs), 2
    )


def test_without_a_hook_only_plain_scalars_convert(tmp_path):
    typed = ["NO", "012", "'3'", "3", "-2.5", "true", "null", "2026-01-01", "1:30", "[on, {1: b}]"]
    graded = grade(
        made(tmp_path, "cases:\n" + "".join(f"  - x: {x}\n" for x in typed)), {"ada.py": ECHO}
    )
    assert [row["expected"] for row in graded.cases("ada")] == [
        *(
            "'NO'",
            "'012'",
            "'3'",
            "3",
            "-2.5",
            "True",
            "None",
            "'2026-01-01'",
            "'1:30'",
            "['on', {1: 'b'}]",
        )
    ]


def test_a_case_may_expect_an_exception(tmp_path):
    made(tmp_path, "cases:\n  - {x: 0, raises: LookupError}\n", "def f(x):\n    return {}[x]\n")
    raising = "class Mine(KeyError): pass\ndef f(x):\n    raise {}"
    files = {
        "same.py": raising.format("Mine"),
        "other.py": raising.format("TypeError"),
        "none.py": ECHO,
    }
    files["stated.py"] = raising.format("IndexError")
    graded = grade(tmp_path, files)
    verdicts = {student: graded.cases(student)[0]["verdict"] for student in graded.rows}
    assert verdicts == {
        "same": "passed",
        "stated": "passed",
        "other": "error",
        "none": "wrong_answer",
    }


def test_an_accident_in_the_reference_is_not_an_expectation(tmp_path):
    ran = cli(
        made(tmp_path, "cases:\n  - x: 0\n", "def f(x):\n    return 1 / x\n"), "fixtures", "check"
    )
    assert ran.code == 1 and "add `raises: ZeroDivisionError`" in ran.out


def test_every_command_works_on_the_second_example(tmp_path):
    shutil.copytree(ROOT / "examples/top_k", tmp_path, dirs_exist_ok=True)
    graded = grade(tmp_path)
    assert graded.scores() == {"ada": "10", "bo": "8.57", "chidi": "5.71"}
    assert "top_k([4, 9, 9, 1], 3)" in graded.page("bo")
    assert "Got: [9, 4, 1]" in cli(tmp_path, "check", "class/bo.py").out
    assert cli(tmp_path, "export", "results", "--output", "out.csv").code == 0
    assert table(tmp_path / "out.csv")[1]["percent"] == "85.71"
    assert cli(tmp_path, "fixtures", "audit", "--tries", 250).code == 0
    assert (
        cli(
            tmp_path, "fixtures", "add", "--group", "more", "--numbers", "(7, -1)", "--k", "-2"
        ).code
        == 0
    )
    assert (
        cli(tmp_path, "fixtures", "add", "--group", "more", "--call", "top_k({'a: b': 1}, 1)").code
        == 0
    )
    assert cli(tmp_path, "fixtures", "check").out.endswith("20 points; 0 faults, 0 warnings\n")
    assert cli(tmp_path, "trace", "1").code == 2


def test_audit_searches_without_hooks(tmp_path):
    made(
        tmp_path,
        "cases: [{x: [1, 5]}, {x: [7]}]",
        "def f(x):\n    return [n for n in x if n > 3]\n",
    )
    ran = cli(tmp_path, "fixtures", "audit", "--tries", 250)
    assert ran.code == 1 and '--call "f([3])"' in ran.out


def test_init_copies_boggle_and_overwrites_nothing(tmp_path):
    assert cli(tmp_path, "init", "mine").code == 0
    graded = grade(tmp_path / "mine", {"ada.py": RIGHT})
    assert graded["ada"]["score"] == "100" and "Boggle (config.yaml)" in graded.ran.out
    before = snapshot(write(tmp_path, {"used/fixtures/seen.yaml": "mine"}))
    assert cli(tmp_path, "init", "used").code == 2 and snapshot(tmp_path) == before


def test_init_takes_the_first_cases_from_doctests(tmp_path):
    write(tmp_path, {"week 6.py": DOCTESTED})
    ran = cli(tmp_path, "init", "new", "--reference", "week 6.py", "--function", "f")
    assert "with 3 cases" in ran.out and "Warning" not in ran.out
    graded = grade(tmp_path / "new", {"ada.py": DOCTESTED})
    first, _, last = (row["expected"] for row in graded.cases("ada"))
    assert first == "(1, 3)" and last.startswith("raises ValueError")
    assert "print(f(data))" in (tmp_path / "new/fixtures/examples.yaml").read_text()
    assert graded["ada"]["score"] == "10"


def test_init_warns_of_a_wrong_doctest_and_copes_with_none(tmp_path):
    write(tmp_path, {"wrong.py": DOCTESTED.replace("(1, 3)", "[1, 3]"), "bare.py": ECHO})
    assert (
        "shows `[1, 3]`, but the reference gives `(1, 3)`"
        in cli(tmp_path, "init", "a", "--reference", "wrong.py", "--function", "f").out
    )
    assert "0 cases" in cli(tmp_path, "init", "b", "--reference", "bare.py", "--function", "f").out
    assert cli(tmp_path / "b", "fixtures", "add", "--group", "examples", "--x", "hello").code == 0
    assert cli(tmp_path, "init", "c", "--reference", "bare.py", "--function", "g").code == 2
    assert not (tmp_path / "c").exists()


def test_a_function_that_returns_nothing_is_graded_on_its_arguments(tmp_path):
    in_place = "def f(x):\n    x[:] = sorted(x)\n"
    made(tmp_path, "cases: [{x: [2, 1]}, {x: [3, 1, 2]}]", in_place)
    graded = grade(tmp_path, {"ada.py": "def f(x): x.sort()", "bo.py": "def f(x): pass"})
    assert graded.scores() == {"ada": "10", "bo": "0"}
    assert (
        "afterwards: [2, 1]\n  They should be: [1, 2]" in cli(tmp_path, "check", "class/bo.py").out
    )
    write(tmp_path, {"solution.py": "def f(x):\n    x.copy().sort()"})
    assert "returns nothing and changes nothing" in cli(tmp_path, "grade", "class").err


def test_printing_the_answer_is_pointed_out(tmp_path):
    graded = grade(made(tmp_path, "cases: [{x: 3}]"), {"ada.py": "def f(x): print(x)"})
    assert graded.cases("ada")[0]["detail"] == "printed the answer instead of returning it"
