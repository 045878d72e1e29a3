"""Mistakes are named from behaviour, on solutions written apart from the catalogue."""

import re
import shutil

import pytest

from tests.support import HANDOUT, RIGHT, ROOT, SHARED_SEEN, boggle, doing, grade, write

SAMPLES = ROOT / "corpus/tuning"  # Not held_out, which a failing test would turn into tuning.
CATALOGUE = "mistakes: reference/mistakes\n"
REQUIRED = {
    *("shared-seen", "tile-reused", "letters-not-tiles", "diagonals", "wraps-around"),
    *("missing-direction", "misses-edge", "gives-up-early", "constant-answer", "board-modified"),
    *("state-kept", "not-a-bool"),
}


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    """(label, row) for the right samples and every third wrong one. `make bench` grades all."""
    paths = [*SAMPLES.glob("right/*.py"), *sorted(SAMPLES.glob("wrong/**/*.py"))[::3]]
    files = {f"{path.parent.name} {path.name}": path.read_bytes() for path in paths}
    graded = grade(tmp_path_factory.mktemp("samples"), files)
    return [(student.split()[0], row) for student, row in graded.rows.items()]


@pytest.mark.slow
def test_every_right_solution_gets_100_and_no_name(labelled):
    rows = [row for label, row in labelled if label == "right"]
    assert len(rows) >= 28
    assert {(row["score"], row["mistake"]) for row in rows} == {("100", "")}


@pytest.mark.slow
def test_wrong_solutions_get_at_most_95(labelled):
    scores = {row["student"]: float(row["score"]) for label, row in labelled if label != "right"}
    assert [student for student in scores if scores[student] > 95] == []
    assert sum(60 <= score <= 95 for score in scores.values()) > 0.85 * len(scores)


@pytest.mark.slow
def test_names_are_mostly_given_and_seldom_wrong(labelled):
    wrong = [(label, row["mistake"]) for label, row in labelled if label != "right"]
    known = [(label, named) for label, named in wrong if label != "other"]
    rightly = sum(label in named.split(";") for label, named in known)
    wrongly = sum(bool(named) and label not in named.split(";") for label, named in wrong)
    assert rightly >= 0.85 * len(known) and wrongly <= 0.04 * len(wrong)


def test_each_catalogue_entry_is_named_as_itself(tmp_path):
    folder = ROOT / "reference/mistakes"
    files = {}
    for path in folder.glob("[!_]*.py"):
        student = path.stem.replace("_", "-")
        files |= {
            f"{student}/a.py": path.read_text(),
            f"{student}/_grid.py": (folder / "_grid.py").read_text(),
        }
        for_students = path.read_text().split('"""')[1].split("For the teacher:")[0]
        assert len(re.findall(r"\.\s", for_students)) == 2, "two sentences"
    named = {student: row["mistake"] for student, row in grade(tmp_path, files).rows.items()}
    assert named == {student: student for student in named} and named.keys() >= REQUIRED


def test_two_independent_mistakes_are_both_named(tmp_path):
    both = SHARED_SEEN.replace("    return any(", "    board.append([])\n    return any(")
    assert grade(tmp_path, {"ada.py": both})["ada"]["mistake"] == "shared-seen;board-modified"


def test_thin_evidence_names_nothing(tmp_path):
    files = {"ada.py": doing("return False", "word == 'NOON'")}
    assert grade(boggle(tmp_path, settings=CATALOGUE), files)["ada"]["mistake"] == ""


def test_a_teacher_adds_a_mistake_by_adding_a_file(tmp_path):
    boggle(tmp_path, {}, CATALOGUE)
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    mistake = '"""Long words are cut. Look at your limit."""\nimport boggle\n'
    mistake += "def find(b, w):\n    return len(w) < 12 and boggle.find(b, w)\n"
    write(tmp_path, {"reference/mistakes/too_long.py": mistake})
    files = {
        "ada.py": doing("return False", "len(word) > 11"),
        "bo.py": SHARED_SEEN,
        "cy.py": doing("return False", "len(word) > 20"),  # Fails the same written cases as ada.
    }
    graded = grade(tmp_path, files)
    assert [row["mistake"] for row in graded.rows.values()] == ["too-long", "shared-seen", ""]
    assert "Long words are cut." in graded.page("ada")


def test_a_generated_failure_is_shrunk(tmp_path):
    groups = {"handout": HANDOUT, "made_up": "generate: {count: 100, seed: 1}"}
    reuses = RIGHT.replace("used | {(r, c)}", "[*used][-1:] + [(r, c)]")
    graded = grade(boggle(tmp_path, groups), {"ada.py": reuses})
    assert all(case.startswith("generated") for case in graded.failures("ada"))
    board, word = re.search(
        r"smallest: find\((\S+), (\w+)\) gave True", graded["ada"]["notes"]
    ).groups()
    assert (len(word), board.count("Z")) == (5, 21)  # Round a square and onto the first tile.
