"""The cache: what runs again, and that the output never shows the difference."""

import os
import sqlite3

import pytest

from grader.runner.local import Runner
from tests.support import (
    CONSTANT,
    DIAGONALS,
    HANDOUT,
    RIGHT,
    ROOT,
    SHARED_SEEN,
    boggle,
    cli,
    doing,
    grade,
    process,
    snapshot,
    write,
)

GROUPS = {"handout": HANDOUT, "made_up": "generate: {count: 100, seed: 1}"}
CLASS = {
    "ada.py": RIGHT,
    "bo.py": SHARED_SEEN,
    "cy.py": doing("print(word)\n1 / 0"),
    "di.py": "def (",
}


@pytest.fixture
def regrade(tmp_path, monkeypatch):
    """Grades, and returns whose code ran."""
    ran, real = set(), Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, job: ran.update(job.files) or real(self, job))

    def regrade(files=None, *options):
        ran.clear()
        grade(tmp_path, files, *options)
        return ran - {"boggle.py"}

    boggle(tmp_path, GROUPS)
    assert regrade(CLASS) == set(CLASS)
    return regrade


def output(folder):
    return snapshot(folder / "results", ["grader-cache.sqlite"])


def test_only_what_changed_runs_and_the_output_is_a_fresh_runs(tmp_path, regrade):
    assert regrade({"ada.py": DIAGONALS}) == {"ada.py"}
    cached = output(tmp_path)
    assert regrade({}, "--fresh") == set(CLASS)
    assert output(tmp_path) == cached


def test_points_and_policy_run_no_student_code(tmp_path, regrade):
    boggle(tmp_path, {"handout": HANDOUT.replace("100", "7")}, "cap_percent: 80")
    write(tmp_path, {"overrides.yaml": "ada: {adjust: -1, reason: Late}"})
    assert regrade() == set()
    assert b"ada,,graded,16,17," in output(tmp_path)["scores.csv"]


def test_inputs_limits_and_versions_run_it_all(tmp_path, regrade, monkeypatch):
    boggle(tmp_path, {"handout": HANDOUT.replace("word: NOPE", "word: NOP")})
    assert regrade() == set(CLASS)
    boggle(tmp_path, {}, "limits: {memory_megabytes: 300}")
    assert regrade() == set(CLASS)
    monkeypatch.setattr("grader.runner.cache.build", lambda: "another")
    assert regrade() == set(CLASS)
    assert regrade({}, "--unconfined") == set(CLASS)


@pytest.mark.parametrize("damage", ["garbage", "cut", "rows", "schema"])
def test_a_damaged_cache_is_rebuilt(tmp_path, regrade, damage):
    before, path = output(tmp_path), tmp_path / "results/grader-cache.sqlite"
    if damage in ("garbage", "cut"):
        path.write_bytes(b"junk" * 999 if damage == "garbage" else path.read_bytes()[:5000])
    else:
        database = sqlite3.connect(path, isolation_level=None)
        swapped = "UPDATE outcomes SET outcome = (SELECT x'789c' || outcome FROM outcomes)"
        database.execute(swapped if damage == "rows" else "ALTER TABLE outcomes DROP outcome")
        database.close()
    assert regrade() == set(CLASS)
    assert output(tmp_path) == before
    assert regrade() == set()


def test_an_interrupted_run_resumes(tmp_path, regrade, monkeypatch):
    write(tmp_path / "class", {"eve.py": CONSTANT, "fay.py": CONSTANT})
    real = Runner.run

    def interrupted(self, job):
        if "fay.py" in job.files:
            raise KeyboardInterrupt
        return real(self, job)

    with monkeypatch.context() as patch:
        patch.setattr(Runner, "run", interrupted)
        assert cli(tmp_path, "grade", "class", "--jobs", 1).code == 130
    assert regrade() == {"fay.py"}


def test_editing_a_package_in_place_runs_it_again(tmp_path):
    info = {"METADATA": "Name: kit\nVersion: 1", "RECORD": "kit.pth,,", "top_level.txt": "kit"}
    write(tmp_path / "site/kit-1.dist-info", info)
    write(boggle(tmp_path, settings="packages: kit"), {"source/kit.py": "READY = False"})
    environment = os.environ | {"PYTHONPATH": f"{ROOT}:{tmp_path}/site:{tmp_path}/source"}
    files = {"ada.py": "import kit\n" + doing("assert kit.READY")}
    assert grade(tmp_path, files, run=process, env=environment)["ada"]["score"] == "0"
    write(tmp_path, {"source/kit.py": "READY = True"})
    assert grade(tmp_path, run=process, env=environment)["ada"]["score"] == "100"
