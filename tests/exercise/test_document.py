"""Odd white space never changes a value, and runaway YAML is refused."""

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.exercise import document
from tests.support import ECHO, cli, grade, made


def read(source):
    return document.parse(source, "f.yaml").data(convert=False)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ('a: "x\t# y\xa0#\t"', "x\t# y\xa0#\t"),
        ("a:\t'\tx\t'\t# comment", "\tx\t"),
        ("a: x\ty\xa0z\t", "x\ty\xa0z"),
        ("a: Note:\xa0this", "Note:\xa0this"),
        ("a: |\n  \tx\t\n  k:\tv\t# c\n  -\t\xa0\n", "\tx\t\nk:\tv\t# c\n-\t\xa0\n"),
        ("a: |\t# comment\n\tx\n\t\ty\t\n", "x\n\ty\t\n"),
        ("a:\xa0|\n\xa0 \xa0 x\xa0\n\xa0 \xa0 \xa0y\n", "x\xa0\n\xa0y\n"),
        ("a: 'x\n\xa0\xa0y'", "x y"),
        (
            "a:\n\t-\tb:\t[1,\t2]\n\t\n\t\tc: \xa0{d:\xa03}\xa0\n",
            [{"b": ["1", "2"], "c": {"d": "3"}}],
        ),
    ],
)
def test_blanks_are_kept_in_a_value_and_forgiven_round_it(source, value):
    assert read(source) == {"a": value}


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(
    st.lists(st.text("x \t\xa0#:-", max_size=5), min_size=1, max_size=4),
    st.sampled_from(["|\n  {}\n", ">\n  {}\n", "|2+\n  {}\n", "'{}'\n", '"{}"\n']),
)
def test_a_valid_quoted_or_block_value_reads_as_yaml_says(lines, form):
    source = "a: " + form.format("\n  ".join(lines))
    try:
        expected = yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError:
        return
    assert read(source) == expected


def test_a_tab_reaches_the_students_function(tmp_path):
    made(tmp_path, "cases:\n\t- x: |\n\t\t\ta\t\n\t\t\t\tb\n")
    assert grade(tmp_path, {"ada.py": ECHO}).cases("ada")[0]["actual"] == r"'a\t\n\tb\n'"


BOMB = "cases:\n  - x: &a0 [1]\n" + "".join(
    f"  - x: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(8)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOMB, "8: aliases such as `*a5` expand to more than 2,000,000 items"),
        ("cases:\n  - x: &a [*a]\n", "2: the alias `*a` refers to itself"),
        (f"points: {'9' * 5000}\ncases: [x: 1]\n", "1: `points` has too many digits"),
        (f"points: 0.{'1' * 5000}\ncases: [x: 1]\n", "1: `points` has too many digits"),
        ("compare: {tolerance: 1e999}\ncases: [x: 1]\n", "1: `tolerance` has too many digits"),
        (f"cases:\n  - x: [{'9' * 5000}]\n", "2: `x` holds a number of more than 4,300 digits"),
    ],
    ids=range(6),
)
def test_what_is_too_large_is_refused(tmp_path, text, message):
    ran = cli(made(tmp_path, text), "fixtures", "check")
    assert ran.code and f"fixtures/g.yaml:{message}" in ran.out + ran.err
    assert len(ran.out + ran.err) < 500
