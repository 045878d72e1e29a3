"""What users stored with a release still opens. The files under golden/format-* never change."""

import io
import shutil
import subprocess
import zipfile

import pytest

from tests.support import ROOT, cli, grade, table

FIRST_RELEASE = "b92f2ec"


@pytest.mark.parametrize("name", ["bank", "stock", "change"])
def test_whole_assignments_export_and_regrade_to_the_same_verdicts(tmp_path, name):
    stored = ROOT / "tests/golden/format-1-assignments" / name
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    scores = {row["student"]: row["score"] for row in table(stored / "results/scores.csv")}
    assert cli(tmp_path, "export", "results", "--output", "out.csv").code == 0
    assert {row["student"]: row["score"] for row in table(tmp_path / "out.csv")} == scores
    graded = grade(tmp_path, fixes=True)
    assert graded.scores() == scores and "0 scores changed" in graded.ran.out
    assert table(graded.folder / "cases.csv") == table(stored / "results/cases.csv")


def test_it_exports_and_regrades(tmp_path):
    shutil.copytree(ROOT / "tests/golden/format-1", tmp_path, dirs_exist_ok=True)
    assert cli(tmp_path, "export", "results", "--output", "out.csv").code == 0
    scores = {row["student"]: row["score"] for row in table(tmp_path / "out.csv")}
    assert scores == {"ada": "10", "bo": "8.07", "chidi": ""}
    graded = grade(tmp_path)
    assert graded.scores() == scores and "0 scores changed" in graded.ran.out


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_an_exercise_copied_out_by_the_first_release_grades_the_same_with_its_own_hooks(tmp_path):
    copied = ["config.yaml", "fixtures", "reference", "examples/class"]
    archive = subprocess.run(
        ["git", "archive", "--format=zip", FIRST_RELEASE, *copied], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip("this checkout has no history")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(tmp_path)
    graded = grade(tmp_path, path="examples/class")
    released = table(ROOT / "tests/golden/first-release-demo.csv")
    assert [
        {column: row[column] for column in released[0]} for row in graded.rows.values()
    ] == released
    assert "<svg" in graded.page("farah")
