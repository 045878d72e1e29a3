"""What users stored with a release still opens. The files under golden/format-* never change."""

import shutil

import pytest

from tests.support import ROOT, cli, grade, table


@pytest.mark.parametrize("stored", sorted(ROOT.glob("tests/golden/format-*")), ids=lambda p: p.name)
def test_it_exports_and_regrades(tmp_path, stored):
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    assert cli(tmp_path, "export", "results", "--output", "out.csv").code == 0
    scores = {row["student"]: row["score"] for row in table(tmp_path / "out.csv")}
    assert scores == {"ada": "10", "bo": "8.07", "chidi": ""}
    graded = grade(tmp_path)
    assert graded.scores() == scores and "0 scores changed" in graded.ran.out
