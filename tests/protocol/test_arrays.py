"""NumPy's arrays and pandas' series and frames as arguments and results."""

import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from grader.exercise.model import Comparison
from grader.exercise.solution.reference import read_literal
from grader.judging.comparing.comparison import same
from grader.protocol import arrays, values
from tests.support import ECHO, cli, grade, made, write


def sent(value):
    return values.decode(values.encode(value))


@pytest.mark.parametrize(
    "source",
    [
        "np.array([[1, 2], [3, 4]])",
        "np.array([1.5, nan])",
        "np.array([1, 2], dtype='uint8')",
        "np.array(['a', 'bc'])",
        "np.zeros((0, 3))",
        "[np.array([True]), {'a': np.array([])}]",
        "pd.Series([1, 2], index=['a', 'b'], name='n')",
        "pd.Series(['a', nan], dtype='category')",
        "pd.DataFrame({'a': [1, 2], 'b': ['x', nan]}, index=[5, 5])",
        "pd.DataFrame([[1, 2.5]], columns=['a', 'a'])",
        "pd.DataFrame({})",
    ],
)
def test_it_is_shown_as_typed_and_arrives_as_the_library_makes_it(source):
    record = read_literal(source)
    assert values.show(record) == source
    arrived = values.decode_real(values.encode(record))
    assert repr(arrived) == repr(eval(source, {"np": np, "pd": pd, "nan": np.nan}))
    assert values.encode(arrived) == values.encode(record)


@pytest.mark.parametrize(
    "one, other, equal",
    [
        (np.array([1, 2]), np.array([1.0, 2.0 + 1e-12]), True),
        (np.array([1, 2]), np.array([1.0, 2.1]), False),
        (np.array([1, 2]), [1, 2], False),
        (np.array([1, 2]), np.array([[1, 2]]), False),
        (np.array([1, 0]), np.array([True, False]), False),
        (np.zeros((0, 2)), np.zeros((0, 3)), False),
        (np.array(3), 3, True),
        (pd.Series([1, np.nan]), pd.Series([1, None], dtype="Int64", name="n"), True),
        (pd.Series([1, 2]), pd.Series([1, 2], index=[1, 2]), False),
        (pd.Series([1, 2]), np.array([1, 2]), False),
        (pd.Series(["a", "a"]).unique(), np.array(["a"]), True),
        (pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]}), False),
        (pd.to_datetime(["2020-01-01"]), pd.to_datetime(["2020-01-02"]), False),
    ],
)
def test_comparing(one, other, equal):
    assert same(sent(one), sent(other), Comparison(tolerance=1e-9)) is equal


@pytest.mark.parametrize(
    "text", ['{"Array":[1,2,3]}', '{"Series":[[1],[],null,""]}', '{"DataFrame":[[1],[0],[],[]]}']
)
def test_fields_that_do_not_fit_are_refused(text):
    with pytest.raises(ValueError):
        values.decode(text)


SOLUTION = """\
import numpy as np
import pandas as pd
def f(x):
    if isinstance(x, str):
        return pd.read_csv(x, parse_dates=["day"]).groupby("day").rain.mean().to_frame()
    if isinstance(x, pd.DataFrame):
        return {"wet": x[x.rain > 0]}
    big = np.eye(300) @ np.random.rand(300, 300)
    return np.linalg.inv(x) * big[0, 0]
"""
CASES = """\
cases:
  - {name: file, call: f('rain.csv')}
  - {name: frame, call: "f(pd.DataFrame({'rain': [0, 2, np.nan]}))"}
  - {name: array, call: "f(np.array([[2, 0], [0, 4]], dtype=float))"}
"""


def test_a_class_under_the_default_limits(tmp_path):
    write(tmp_path, {"rain.csv": "day,rain\n2020-01-01,1\n2020-01-01,2\n"})
    made(tmp_path, CASES, SOLUTION, "packages: [pandas]\nfiles: rain.csv\n")
    files = {
        "ada.py": SOLUTION + "print(f('rain.csv'))\n",
        "bo.py": SOLUTION.replace("* big[0, 0]", ".tolist()").replace("> 0]", "> 0].reset_index()"),
        "cy.py": SOLUTION.replace("    return np.l", "    x += 0 * x.T + 1\n    return np.l"),
    }
    graded = grade(tmp_path, files)
    assert (graded["ada"]["score"], graded["ada"]["notes"]) == ("10", "")
    assert set(graded.failures("bo")) == {"frame", "array"}
    assert set(graded.failures("cy")) == {"array"}
    assert "np.array([[2.0, 0.0], [0.0, 4.0]])" in graded.page("cy")


def test_an_array_changed_in_place_is_compared(tmp_path):
    double = "def f(x):\n    x *= 2\n"
    made(tmp_path, "cases:\n  - call: f(np.arange(3))\n", double, "packages: numpy\n")
    graded = grade(tmp_path, {"ada.py": double, "bo.py": "def f(x):\n    x = x * 2\n"})
    assert graded.scores() == {"ada": "10", "bo": "0"}


def test_a_hook_may_make_an_array_and_a_script_may_show_one(tmp_path):
    hook = "import numpy\ndef parse(name, text):\n    return numpy.arange(int(text))\n"
    cases = """\
cases:
  - {x: 3, expected: "np.array([0, 1, 2])"}
  - script: |
      import numpy as np
      f(np.eye(2))
"""
    made(write(tmp_path, {"solution_hooks.py": hook}), cases, settings="packages: numpy\n")
    graded = grade(tmp_path, {"ada.py": ECHO, "bo.py": "def f(x):\n    return x.tolist()\n"})
    assert graded.scores() == {"ada": "10", "bo": "0"}


def test_an_accept_hook_gets_lists(tmp_path):
    hook = "def accept(x, expected, actual):\n    return sorted(actual) == expected == x\n"
    write(tmp_path, {"solution_hooks.py": hook})
    made(tmp_path, "cases:\n  - call: f(np.arange(3))\n", settings="packages: numpy\n")
    files = {"ada.py": "def f(x):\n    return x[::-1]\n", "bo.py": "def f(x):\n    return x + 1\n"}
    assert grade(tmp_path, files).scores() == {"ada": "10", "bo": "0"}


@pytest.mark.parametrize(
    "call, message", [("f(np.array([[1], 2]))", "np.array says"), ("f(np.eye(2))", "packages")]
)
def test_an_array_that_cannot_be_made_stops_the_run(tmp_path, call, message):
    write(made(tmp_path, f"cases:\n  - call: {call}\n"), {"class/ada.py": ""})
    ran = cli(tmp_path, "grade", "class")
    assert ran.code == 2 and "g.yaml:2" in ran.err and message in ran.err


def test_plain_values_are_told_apart_while_pandas_is_half_imported(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", SimpleNamespace(DataFrame=type))
    assert not arrays.is_real([1, 2])
