"""The teacher's page for each student, and the list of what needs their eye."""

import html
import re

import pytest

from tests.support import (
    CONSTANT,
    ECHO,
    RIGHT,
    SHARED_SEEN,
    boggle,
    grade,
    made,
    write,
)

GROUPS = {
    "open": "points: 50\ncases:\n" + "".join(f"  - {{name: c{n}, x: {n}}}\n" for n in range(1, 9)),
    "secret": "points: 50\nhidden: true\ncases:\n  - {name: s1, x: 771}\n  - {name: s2, x: 772}\n",
}
WRONG = "def f(x):\n    return -x\n"
ODD_IDS = [
    *("007", "1e3", "no", "null", "~", "a: b", "#1", "- x", "it's", 'q"q', "[a]", "*x", "&y", "<<"),
    *("back\\slash", "García", "two  spaces", "no\u00a0break", "tab\there", "rtl\u202e", "😀"),
    *("<b>", "%x", "---", "end ", " start", "line\u2028end"),
]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def pages(graded):
    return [path.read_text("utf-8") for path in sorted((graded.folder / "sources").iterdir())]


def page(graded, student):
    return (graded.folder / "sources" / f"{student}.html").read_text("utf-8")


def overrides(markup):
    return list(map(html.unescape, re.findall(r'(?s)<pre class="wrap override">(.*?)<', markup)))


def look(graded):
    report = (graded.folder / "report.html").read_text("utf-8")
    return words(report.partition('<h2 id="look">')[2].partition("<h2")[0])


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = made(tmp_path_factory.mktemp("teacher"), GROUPS)
    names = {"a1": "Ed Ng", "a2": "ED NG"}
    files = {
        "a1.py": WRONG,
        "a2.py": WRONG,
        "raises.py": "def f(x):\n    y = 0\n    return x // y\n",
        "stub.py": "def f(x):\n    pass\n",
        "print1.py": "def f(x):\n    print x\n",
        "print2.py": "\ndef f(x):\n    print x\n",
        "docked.py": ECHO,
    }
    ids = [*(name.removesuffix(".py") for name in files), "away"]
    roster = "id,name\n" + "".join(f"{each},{names.get(each, each)}\n" for each in ids)
    docked = "docked: {score: 0, reason: Copied}\n"
    return grade(
        write(folder, {"roster.csv": roster, "overrides.yaml": docked}),
        files,
        "--roster",
        "roster.csv",
        fixes=True,
    )


def test_every_row_has_a_page_that_leads_to_the_students_own(graded):
    assert len(pages(graded)) == len(graded.rows) == 8
    assert 'href="../feedback/away.html"' in page(graded, "away")


def test_every_failed_case_has_its_input_and_both_answers(graded):
    text = words(page(graded, "a1"))
    for name, x in [*((f"c{n}", n) for n in range(1, 9)), ("s1", 771), ("s2", 772)]:
        assert f"{name} f({x}) {x} -{x}" in text
    assert "are not shown" not in text and "are not shown" in graded.page("a1")
    assert "771" not in graded.page("a1")
    changes = re.findall(r"<(del|ins) .*?>(.*)", page(graded, "a1"))
    assert changes == [("del", "    return -x"), ("ins", "    return x")]


@pytest.mark.parametrize(("student", "line"), [("a1", 2), ("raises", 3), ("print2", 3)])
def test_the_line_at_fault_is_marked(graded, student, line):
    assert str(line) in re.findall(r'<mark data-line="(\d+)"', page(graded, student))
    assert "<mark data-line" not in page(graded, "docked")


def test_every_zero_but_a_starters_is_listed_with_its_cause(graded):
    text = look(graded)
    assert "Scored 0 (4)" in text
    assert "2 students : failed 10 of 10 cases (10 wrong answers) Ed Ng (a1) , ED NG (a2)" in text
    assert "raises : failed 10 of 10 cases (10 errors)" in text
    assert re.search(r"docked : [^:]*: Copied", text)
    assert "Load errors (2) 2 students , such as: print1.py line 2" in text
    line = "  Ed Ng (a1), ED NG (a2) (scored 0): failed 10 of 10 cases (10 wrong answers)\n"
    assert line in graded.ran.out
    assert graded["stub"]["score"] == "0" and "stub (scored 0)" not in graded.ran.out


def test_a_student_with_an_override_is_sent_to_it(graded):
    assert "has an entry at overrides.yaml:1" in words(page(graded, "docked"))


def test_orientations_are_folded_and_no_case_is_lost(tmp_path):
    graded = grade(tmp_path, {"seen.py": SHARED_SEEN, "yes.py": CONSTANT})
    for student in graded.rows:
        rows = re.findall(r"<tr><td><b>(.*?)</b>(.*?)<code>", page(graded, student))
        counts = [re.search(r"fails in (?:all )?(\d+)|$", rest)[1] or 1 for _, rest in rows]
        failures = graded.failures(student)
        failed = [row for row in graded.cases(student) if row["verdict"] != "passed"]
        assert sum(map(int, counts)) == len(failed) > len(rows)
        assert {html.unescape(name) for name, _ in rows} == {c.split("/")[0] for c in failures}


def test_the_override_works_for_any_id(tmp_path):
    first = grade(made(tmp_path, GROUPS), {f"{each}/f.py": WRONG for each in ODD_IDS})
    pasted = "".join(overrides(each)[0] for each in pages(first))
    write(tmp_path, {"overrides.yaml": pasted.replace("score: 0", "score: 41")})
    assert list(grade(tmp_path).scores().values()) == ["41"] * len(ODD_IDS)


def test_the_first_override_suits_the_status(tmp_path):
    boggle(tmp_path)
    write(tmp_path, {"roster.csv": "id\ntwo\nnear\nfar\naway\n"})
    files = {
        "two/a: #1.py": RIGHT,
        "two/b.py": SHARED_SEEN,
        "near.py": RIGHT.replace("def find", "def find_word"),
        "far.py": RIGHT.replace("def find", "def solve"),
    }
    first = grade(tmp_path, files, "--roster", "roster.csv")
    assert first.scores() == {"two": "", "near": "0", "far": "0", "away": ""}
    assert "b.py; name one" in look(first)
    write(tmp_path, {"overrides.yaml": "".join(overrides(each)[0] for each in pages(first))})
    second = grade(tmp_path, {}, "--roster", "roster.csv")
    assert second.scores() == {"two": "100", "near": "100", "far": "100", "away": ""}
    assert second["away"]["status"] == "excused"


def test_no_override_is_offered_that_would_be_refused(tmp_path):
    files = {
        "method.py": "class Box:\n    def f2(self, x):\n        return x\n",
        "only_class.py": "class Box:\n    pass\n",
    }
    first = grade(made(tmp_path, GROUPS), files)
    assert "the nearest is Box.f2" in first["method"]["notes"]
    write(tmp_path, {"overrides.yaml": "".join(overrides(each)[0] for each in pages(first))})
    assert grade(tmp_path).scores() == {"method": "0", "only_class": "0"}


def test_the_report_warns_of_a_run_that_lacks_most_students(tmp_path):
    grade(made(tmp_path, GROUPS), {"a.py": ECHO, "b.py": ECHO})
    write(tmp_path, {"other/c.py": ECHO})
    second = grade(tmp_path, path="other")
    warning = re.search("Warning: (this run lacks.*)", second.ran.out)[1]
    assert warning in look(second)
