"""`compare: {output: ...}` and `matches`, for students who word their output in their own way."""

import html

import pytest

from grader.common.errors import GraderFault
from grader.exercise.model import Case, Comparison, Group, Output
from grader.judging.comparing import output
from grader.protocol.job import Observation
from tests.pack.gradescope.test_gradescope import Container, visible
from tests.pack.students.test_kit import check, pack, passed
from tests.support import cli, grade, write


def agrees(setting, expected, seen, **more):
    pair = (Observation(printed=each, screen=each) for each in (expected, seen))
    return not output.difference(*pair, Comparison(output=Output(setting), **more))


@pytest.mark.parametrize(
    ("setting", "expected", "right", "wrong"),
    [
        ("contains", "4", ["It is 4.", "$4", "3-4", "no\n(4)"], ["44", "-4", "4.5", "0.4", "4th"]),
        ("contains", "4", ["1,4,9"], ["4,000", ".4", "4e3", "x4", "-$4", ""]),
        ("contains", "a b\n\n  c", ["x a b, c", "c\na b\nc"], ["c\na b", "a\nb\nc", "A b c"]),
        ("contains", "ok\nok", ["ok ok"], ["ok", "okok"]),
        ("last_line", "a\nb", ["b", "x\nb  \n\n"], ["b\na", "a b", ""]),
        ("numbers", "4", ["4.", "4.0", "$4.00", "is4", "4kg", "so...4"], ["-4", "44", "4 4", ""]),
        ("numbers", "1000", ["1,000", "1e3", "1,000.00"], ["1.000", "1 000", "9" * 5000]),
        ("numbers", "1,000", ["1000"], ["1 0", "1e" + "9" * 30]),
        ("numbers", "3 4", ["3-4", "3 - 4", "[3,4]"], ["3 -4", "4 3", "3.4"]),
        ("numbers", "100 200", ["100,200"], ["100200"]),
        ("numbers", "-0.5", ["-.5", "-$0.50", "$-0.50", "x=-5e-1"], ["0.5", "-5"]),
    ],
)
def test_what_each_setting_accepts(setting, expected, right, wrong):
    assert [seen for seen in right + wrong if agrees(setting, expected, seen)] == right


def test_the_other_settings_apply():
    for setting in ("contains", "last_line"):
        assert agrees(setting, "Due: 4", "DUE:4", ignore_case=True, ignore_spacing=True)
        assert not agrees(setting, "1 2", "12", ignore_spacing=True)
    assert agrees("numbers", "3.14159", "3.14", tolerance=0.01)
    assert not agrees("numbers", "3.14159", "3.14")
    assert not agrees("numbers", "1000", "1001", tolerance=0.01)


def test_a_search_without_end_is_stopped_and_is_no_zero(monkeypatch):
    monkeypatch.setattr(output, "SEARCH_SECONDS", 0.2)
    case = Case(Group("g"), "slow", (), matches="(a+)+b")
    with pytest.raises(GraderFault, match=r"simplify `matches` in g \(slow\)"):
        output.is_matched(case, [Observation(printed="a" * 60)])


ADDER = """\
def show(matches):
    print({})

if __name__ == "__main__":
    show(int(input("A number from 1 to 9: ")))
"""
CASES = "cases:\n  - stdin: [3]\n  - stdin: [8]\n"
EXERCISE = {
    "adder.py": ADDER.format("matches + 1"),
    "config.yaml": "reference: adder.py\nfunction: show\nfixtures: fixtures\n",
    "fixtures/exact.yaml": CASES,
    "fixtures/contains.yaml": "compare: {output: contains}\n" + CASES,
    "fixtures/last.yaml": "compare: {output: last_line}\n" + CASES,
    "fixtures/numbers.yaml": "compare: {output: numbers}\ncases:\n  - matches: 3\n  - matches: 8\n",
    "fixtures/pattern.yaml": "cases:\n  - call: show(3)\n    matches: '\\b4\\b'\n"
    "  - script: |\n      show(1)\n      show(2)\n    matches: '2\\D+3'\n",
}
WORDY = ADDER.format("f'It is {matches + 1}.'")
STUDENTS = {
    "ada.py": WORDY,
    "bo.py": WORDY.replace("It is", "Next:"),
    "wrong.py": WORDY.replace("+ 1", "- 1"),
}


@pytest.fixture(scope="module")
def adders(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("adders"), EXERCISE)
    return folder, grade(folder, STUDENTS, fixes=True)


def test_who_would_pass_is_said_once_and_changes_no_score(adders):
    _, graded = adders
    assert [graded[each]["score"] for each in ("ada", "bo", "wrong")] == ["30", "30", "0"]
    said = "ada, bo: would pass exact, last with `output: contains` or `output: numbers`"
    assert said in graded.ran.out
    assert graded.ran.out.count("would pass") == 1
    assert "would pass" not in graded.page("ada")


def test_whoever_only_prints_other_numbers_too_is_a_doubt(tmp_path):
    program = "n = int(input())\nprint({})\n"
    cases = "compare: {output: numbers}\ncases: [{stdin: [3]}, {stdin: [8]}]"
    write(tmp_path, {"fixtures/sums.yaml": cases, "adder.py": program.format("n + 1, n + 2")})
    write(tmp_path, {"config.yaml": "reference: adder.py\nfixtures: fixtures\n"})
    answers = {"echo.py": "n, 'then', n + 1, n + 2.0", "swapped.py": "n, n + 2, n + 1"}
    graded = grade(tmp_path, {name: program.format(each) for name, each in answers.items()})
    assert graded.scores() == {"echo": "0", "swapped": "0"}
    doubted = [name for name in graded.rows if "only for printing other" in graded[name]["notes"]]
    assert doubted == ["echo"] and "fails sums only for printing other numbers" in graded.ran.out
    assert "should have only the numbers [4, 5], but it has [3, 4, 5.0]" in graded.page("echo")
    write(tmp_path, {"overrides.yaml": "echo: {score: 10, reason: Fine}"})
    assert "other numbers" not in grade(tmp_path).ran.out


def test_the_student_is_told_what_was_looked_for(adders):
    _, graded = adders
    details = " ".join(row["detail"] for row in graded.cases("wrong"))
    assert "should have '4' as whole words" in details
    assert "last line of the output is 'It is 2.': it should be '4'" in details
    assert "should be [4], but they are [2]" in details
    assert r"matches the regular expression `\b4\b`" in details
    assert "Only the printed numbers count." in html.unescape(graded.page("wrong"))


def test_the_kit_judges_alike(adders):
    folder, _ = adders
    pack(folder)
    done = check(folder / "kit", folder / "class/ada.py")
    assert passed(done) == {"exact": 0, "contains": 2, "last": 0, "numbers": 2, "pattern": 2}
    assert "would pass" not in done.stdout


def test_gradescope_judges_alike(adders, tmp_path):
    results = Container(adders[0], tmp_path).run({"adder.py": WORDY})
    assert results["score"] == 30
    assert "would pass" not in str(visible(results))


def test_faults_have_their_file_and_line(tmp_path):
    patterns = ["'(4'", "'x*'", '"\\b4"', "bye"]
    cases = "".join(f"  - {{stdin: [a], matches: {each}}}\n" for each in patterns)
    files = {
        "hi.py": "print('hi', input())\n",
        "config.yaml": "reference: hi.py\nfixtures: fixtures\ncompare: {output: numbers}\n",
        "fixtures/a.yaml": f"cases:\n{cases}  - stdin: [b]\n",
        "fixtures/b.yaml": "compare: {output: number}\ncases:\n  - stdin: [1]\n",
    }
    ran = cli(write(tmp_path, files), "fixtures", "check")
    assert ran.code
    for fault in (
        "a.yaml:2: `matches` is not a regular expression",
        "a.yaml:3: code that prints nothing would pass",
        "a.yaml:4: `matches` has a backspace",
        "a.yaml:5: `matches` is `bye`, but the reference prints",
        "a.yaml:6: the reference prints 'hi b\\n', in which `output: numbers` has nothing",
        "b.yaml:1: `output` must be one of exact, contains, last_line, numbers",
    ):
        assert fault in ran.out + ran.err
