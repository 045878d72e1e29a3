"""Near copies in an invented class of longer solutions, and the page that shows them."""

import html
import re
from random import Random

import pytest

from benchmarks import disguises
from tests.support import grade, write

RNG = Random(1)
REFERENCE, LENT, GIVEN, *HONEST = disguises.independent(17, RNG)
CALLS = [f"find({[list('ABCDE')] * 5}, 'AB')", "parse('AB')", "points('ABC')", "best([], [])"]
EXERCISE = {
    "solution.py": REFERENCE,
    "given.py": GIVEN,
    "config.yaml": "reference: solution.py\nfixtures: fixtures\nfiles: [given.py]\n",
    "fixtures/all.yaml": "cases:\n" + "".join(f'  - call: "{call}"\n' for call in CALLS),
}
COPY = disguises.disguised(LENT, RNG) + "# <b>\n"
RING = [f"ring{n}" for n in range(5)]
CELL = re.compile(r'<td(?: data-line="(\d*)")?>(<mark>)?(.*?)(?:</mark>)?</td>')


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("near")
    write(home, EXERCISE)
    files = {f"own{n}.py": source for n, source in enumerate(HONEST)}
    files |= {"lender.py": LENT, "copier.py": COPY}
    files |= {f"{name}.py": disguises.disguised(REFERENCE, RNG) for name in RING}
    files |= {"paster1.py": GIVEN, "paster2.py": disguises.disguised(GIVEN, RNG)}
    return grade(home, files)


def test_copies_and_versions_of_the_reference_are_flagged_but_not_given_code(graded):
    similar = {student for student, row in graded.rows.items() if "similar" in row["flags"]}
    assert similar == {"lender", "copier", *RING}
    assert {student for student, row in graded.rows.items() if row["flags"]} == similar
    assert "has similar code to lender" in graded["copier"]["notes"]
    assert all("has similar code to solution.py" in graded[name]["notes"] for name in RING)
    assert "lender" not in graded.page("copier")


def test_the_page_ranks_numbers_aligns_and_marks(graded):
    teachers = (graded.folder / "sources/copier.html").read_text()
    link = re.search(r'Similar code.*?href="\.\./(copies/.*?)"', teachers, re.S)[1]
    page = (graded.folder / link).read_text()
    assert "no proof" in page and "# &lt;b&gt;" in page
    shares = list(map(int, re.findall(r"</a></td><td>(\d+)%", page)))
    assert len(shares) > 1 and shares == sorted(shares, reverse=True)

    pair = page.partition('<table class="pair">')[2]
    rows = [cells for row in pair.split("\n") if (cells := CELL.findall(row))]
    for side, source in enumerate([COPY, LENT]):
        shown = {int(row[side][0]): html.unescape(row[side][2]) for row in rows if row[side][0]}
        assert shown == dict(enumerate(source.splitlines(), 1))
    for name in disguises.GRADED:
        [(_, right)] = [row for row in rows if row[0][2].startswith(f"def {name}(")]
        assert right[2].startswith(f"def {name}(")
    assert sum(bool(left[1] and right[1]) for left, right in rows) > 20
    assert not any(mark for (_, mark, line), _ in rows if re.match(r" *(#|spare\d+ = 0)", line))


def test_teammates_are_not_each_others_copies(tmp_path):
    write(tmp_path, EXERCISE)
    export = {"submission_1/solution.py": LENT, "submission_2/solution.py": HONEST[0]}
    export["submission_metadata.yml"] = (
        "submission_1: {':submitters': [{':sid': ada}, {':sid': bob}]}\n"
        "submission_2: {':submitters': [{':sid': cyd}]}\n"
    )
    assert not any(row["flags"] for row in grade(tmp_path, export).rows.values())
    graded = grade(tmp_path, {"submission_2/solution.py": COPY})
    assert [row["flags"] for row in graded.rows.values()] == ["similar"] * 3
    assert "has similar code to cyd" in graded["ada"]["notes"]
    assert "code to bob" not in graded["ada"]["notes"]
