"""The rows of a score add up, and say how."""

import html
import re
from dataclasses import replace
from fractions import Fraction
from random import Random
from types import SimpleNamespace

from grader.classlist.kinds import Classlist
from grader.common.notes import note
from grader.common.points import points_text
from grader.exercise.model import Group
from grader.judging.grades import Adjustment, Grade, Status
from grader.judging.scoring import GroupScore, Score
from grader.reports.views.student import working
from tests.support import cli, grade, made, write

EVEN = "def f(x):\n    return x % 2 == 0\n"


def calls(numbers):
    return "cases:\n" + "".join(f"  - call: f({n})\n" for n in numbers)


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<main>")[2])).split())


def test_the_rows_shown_sum_to_the_score_shown():
    rng, reasons = Random(14), set()
    for _ in range(2000):
        worths = [Fraction(rng.randint(1, 90), rng.choice([1, 3, 8])) for _ in range(6)]
        groups = {Group(f"g{n}", worth, about="-"): range(97) for n, worth in enumerate(worths)}
        counts = [rng.randint(85, 96) for _ in worths]
        earned = [GroupScore(w * n / 97, n) for w, n in zip(worths, counts, strict=True)]
        total, cap = sum(each.points for each in earned), sum(worths) * 95 / 100
        raw = Score(min(total, cap), tuple(earned), total > cap)
        graded = Grade(None, Status.GRADED, raw=raw, score=raw.total)
        for _ in range(rng.randint(0, 2)):
            change = Adjustment(note(Classlist.ADJUSTED, "x"), Fraction(rng.randint(-40, 40), 7))
            adjustments = (*graded.adjustments, change)
            graded = replace(graded, score=graded.score + change.points, adjustments=adjustments)
        config = SimpleNamespace(cap_percent=Fraction(95))
        key = SimpleNamespace(groups=groups, exercise=SimpleNamespace(config=config))
        rows = working.of(key, graded)
        shown = [points_text(row.points) for row in rows.groups]
        assert shown == [points_text(each.points) for each in earned]  # As in scores.csv.
        shown += [change.signed for change in rows.changes]
        assert sum(map(Fraction, shown)) == Fraction(points_text(graded.score))
        for change in rows.changes:
            reasons.add(change.reason.split()[0])
            assert not change.reason.startswith("Rounding") or abs(change.points) <= Fraction(
                4, 100
            )
    assert reasons == {"A", "adjusted:", "Rounding:"}


def test_the_page_and_check_show_the_working(tmp_path):
    groups = {
        "big": "about: Small <numbers>.\npoints: 200\n" + calls(range(7)),
        "exact": "points: 1\nchecks: [value]\nforbid: [eval]\n" + calls([10, 11, 12]),
        "secret": "points: 1\nhidden: true\n" + calls([20, 21, 22, 24]),
    }
    made(tmp_path, groups, EVEN)
    write(tmp_path, {"overrides.yaml": "bo: {adjust: -2.5, reason: no comments}\n"})
    files = {
        "ada.py": "def f(x):\n    1 / (x - 6)\n    return (x % 2 == 0) != (x in (0, 1))\n",
        "bo.py": "def f(x):\n    return x % 2 == 0 and x not in (10, 20)\n",
        "cy.py": "def f(x):\n    return True\n",
        "di.py": "def f(x):\n    return x % 2 == 1\n",
    }
    graded = grade(tmp_path, files)
    said = {
        "ada": [
            "Small <numbers>.",
            "Missed 1 of 4 “yes” cases. Wrongly accepted 1 of 3 “no” cases.",
            "200 \u00d7 (1 \u2212 1/4 \u2212 1/3 \u2212 1/7) = 54.76",
        ],
        "bo": [
            "Runs f and checks the values returned. Not allowed: eval.",
            "1 \u00d7 2/3 = 0.67",
            "cost 0.33 in all",
            "caps the total at 95%, or 191.9 points",
            "-9.44",
        ],
        "cy": ["Earns 0, because"],
        "di": ["(1 \u2212 4/4 \u2212 3/3) is below 0"],
    }
    for student, sentences in said.items():
        page = graded.page(student)
        checked = " ".join(cli(tmp_path, "check", f"class/{student}.py").out.split())
        assert [s for s in sentences if s not in words(page) or s not in checked] == []
        terms = re.findall(r'class="term">([^<]*)', page)
        assert sum(map(Fraction, terms)) == Fraction(graded[student]["score"])
    assert "adjusted: no comments -2.5" in words(graded.page("bo"))
    assert "of 3 “yes”" not in graded.page("bo")  # That would tell of the hidden answers.
