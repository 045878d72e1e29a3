"""`grader pack gradescope`: unpack its zip as Gradescope does, and run what is in it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT, SHARED_SEEN, cli, grade, made, write

EVEN = "def f(x):\n    return x % 2 == 0\n"
GROUPS = {
    "small": "points: 99\ncases:\n" + "".join(f"  - call: f({n})\n" for n in range(4)),
    "secret": "points: 1\nhidden: true\nforbid: [abs]\n"
    "cases:\n  - call: f(70707)\n  - call: f(80808)",
}


class Container:
    """A scratch /autograder, with the tests' own Python in place of what setup.sh installs."""

    def __init__(self, folder, root, *options):
        self.folder, self.root = folder, root
        self.packed = cli(folder, "pack", "gradescope", "--output", root / "a.zip", *options)
        assert self.packed.code == 0, self.packed.err
        with zipfile.ZipFile(root / "a.zip") as archive:
            self.names = archive.namelist()
            for entry in archive.infolist():
                os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)
        shutil.copy(root / "source/run_autograder", root)

    def patch(self, code):
        write(self.root, {"source/sitecustomize.py": code})

    def run(self, files):
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        (self.root / "submission").mkdir()
        write(self.root / "submission", files)
        self.done = subprocess.run(
            [self.root / "run_autograder"],
            cwd=self.root,
            env={"PATH": f"{Path(sys.executable).parent}:{os.defpath}"},
            capture_output=True,
            text=True,
            timeout=200,
        )
        return json.loads((self.root / "results/results.json").read_text())


def visible(results):
    shown = [test for test in results["tests"] if test["visibility"] == "visible"]
    return results["output"], shown


@pytest.fixture
def even(tmp_path):
    return Container(made(tmp_path / "even", GROUPS, EVEN), tmp_path / "auto grader")


def test_the_total_is_that_of_a_local_run_and_hidden_groups_are_kept_back(even):
    work = {
        "right": EVEN,
        "capped": "def f(x):\n    return x % 2 == 0 and x < 9\n",
        "forbidden": "def f(x):\n    return abs(x) % 2 == 0\n",
        "constant": "def f(x):\n    return True\n",
        "broken": "def f(x:\n",
    }
    local = grade(even.folder, {f"{name}.py": code for name, code in work.items()}).scores()
    results = {name: even.run({"solution.py": code}) for name, code in work.items()}
    scores = {name: each["score"] for name, each in results.items()}
    assert scores == {name: float(score) for name, score in local.items()}
    assert scores == {"right": 100, "capped": 95, "forbidden": 95, "constant": 0, "broken": 0}
    assert visible(results["right"]) == visible(results["capped"]) == visible(results["forbidden"])
    small, secret = results["capped"]["tests"]
    assert (small["name"], small["score"], small["status"]) == ("small", 99, "passed")
    assert (secret["visibility"], secret["status"]) == ("after_published", "failed")
    assert "caps the total at 95%" in secret["output"]
    assert "abs" in results["forbidden"]["tests"][1]["output"]
    assert "70707" not in str(results) and "80808" not in str(results)
    assert "could not be run" in results["broken"]["output"]
    assert "def f(x:" in results["broken"]["output"]


def test_a_submission_cannot_read_the_source_and_its_text_stays_text(even):
    reference = even.root / "source/exercise/solution.py"
    assert reference.read_text() == EVEN
    code = f"def f(x):\n    print('<b>\\x1b[2J')\n    print(open({str(reference)!r}).read())\n"
    results = even.run({"solution.py": code})
    assert "x % 2" not in str(results) and "PermissionError" in results["output"]
    assert "<b>" in results["output"] and "\x1b" not in results["output"]
    assert {results[name] for name in results if name.endswith("_format")} == {"text"}
    assert results["stdout_visibility"] == "hidden"


def test_work_that_cannot_be_graded_is_told_what_to_do(even):
    other = "def f(x):\n    return not x % 2\n"
    for files, why in (
        ({"a.py": EVEN, "b.py": other}, "several files"),
        ({"work.pdf": "%PDF"}, "only work.pdf"),
        ({}, "no Python file"),
    ):
        output = even.run(files)["output"]
        assert why in output and "one Python file named solution.py" in output


@pytest.mark.parametrize(
    "fault",
    [
        "from grader.runner.sandboxes import linux, wasm\n"
        "linux.obstacle = wasm.obstacle = lambda: 'absent'",
        "import os, grader.pipeline.marking as m\nm.Marker.mark = lambda *_: os._exit(9)",
        "import grader.judging.assessment as a\n"
        "def fail(*_): raise a.GraderFault('lost')\na.Assessor.__call__ = fail",
    ],
    ids=["no sandbox", "killed", "fault"],
)
def test_a_fault_of_the_grader_gives_no_score(even, fault):
    write(even.root, {"results/results.json": '{"score": 100}'})
    even.patch(fault)
    results = even.run({"solution.py": EVEN})
    assert not {"score", "tests"} & set(results) and "not your fault" in results["output"]
    assert even.done.returncode


def test_the_score_outlasts_the_search_for_a_fix(even):
    slip = {"solution.py": "def f(x):\n    return x % 2 == 0 and x > 0\n"}
    whole = even.run(slip)
    assert "Where to look" in whole["output"]
    for trouble in (
        "import os, grader.explaining.repair.mender as m\nm.Mender._once = lambda *_: os._exit(9)",
        "import itertools, time\nclock = itertools.chain([-1000], iter(time.monotonic, 0))\n"
        "import grader.api\ntime.monotonic = clock.__next__",
    ):
        even.patch(trouble)
        results = even.run(slip)
        assert results["score"] == whole["score"] and "Where to look" not in results["output"]
    assert "ran out of time" in even.done.stdout


def test_the_built_in_exercise_is_packed(tmp_path):
    container = Container(tmp_path, tmp_path / "autograder")
    local = grade(tmp_path, {"ada.py": SHARED_SEEN})
    results = container.run({"boggle.py": SHARED_SEEN})
    assert results["score"] == float(local["ada"]["score"])
    assert {t["name"] for t in results["tests"]} == {p.stem for p in ROOT.glob("fixtures/*.yaml")}
    assert "Mistake: shared-seen" in results["output"]


def test_it_holds_what_the_exercise_uses_wherever_that_is_and_nothing_else(tmp_path):
    used = {
        "shared/solution.py": "import helper\ndef f(x):\n    return helper.WORD + str(x)\n",
        "shared/helper.py": "WORD = open('word.txt').read()\n",
        "shared/word.txt": "a",
        "checks/f_test.py": "from solution import f\ndef test_f():\n    assert f(1) == 'a1'\n",
        "hw/hooks.py": "from .parts.making import generate\n",
        "hw/parts/making.py": "from pathlib import Path\n"
        "def generate(rng):\n"
        "    return [(Path(__file__).parent / 'data' / 'n.txt').read_text()]\n",
        "hw/parts/data/n.txt": "7",
        "hw/fixtures/made.yaml": "generate: {count: 1}\n",
        "hw/fixtures/tested.yaml": f"tests: {tmp_path}/checks/f_test.py\n",
        "hw/config.yaml": f"function: f\nreference: {tmp_path}/shared/solution.py\n"
        "hooks: hooks.py\n"
        f"fixtures: fixtures\nfiles: ['{tmp_path}/shared/*.txt', ../shared/helper.py]\n"
        "overrides: overrides.yaml\nlate: {flat_percent: 50}\npackages: [yaml]\n",
    }
    private = ("overrides.yaml", "roster.csv", "ada.py", "class/bo.py", "results/scores.csv")
    write(tmp_path, used | {f"hw/{name}": "" for name in private})
    container = Container(tmp_path, tmp_path / "autograder", "--config", "hw")
    assert {n for n in container.names if n.startswith("exercise/")} == {
        f"exercise/{name}" for name in used
    }
    assert "no late rule" in container.packed.out and "C code" in container.packed.err
    source = container.root / "source"
    required = (source / "requirements.txt").read_text().split()
    assert {"PyYAML", "pytest"} <= set(required) and any(x.startswith("chardet>") for x in required)
    assert f"pytest=={pytest.__version__}" in (source / "constraints.txt").read_text().split()
    for folder in ("shared", "checks", "hw"):
        shutil.rmtree(tmp_path / folder)
    assert container.run({"solution.py": used["shared/solution.py"]})["score"] == 20


def test_a_file_that_would_be_missed_stops_the_packing(tmp_path):
    hooks = (
        "from pathlib import Path\n"
        "def generate(rng):\n    return [next(Path(__file__).parent.glob('*.txt')).read_text()]\n"
    )
    made(tmp_path, "generate: {count: 1}\n", settings="hooks: hooks.py\n")
    write(tmp_path, {"hooks.py": hooks, "words.txt": "a"})
    ran = cli(tmp_path, "pack", "gradescope", "--output", "a.zip")
    assert ran.code == 2 and "name out in full" in ran.err
    assert not (tmp_path / "a.zip").exists()


def test_only_its_own_zip_is_replaced(even):
    write(even.folder, {"submissions.zip": "theirs"})
    for name in ("submissions.zip", "config.yaml"):
        before = (even.folder / name).read_bytes()
        assert cli(even.folder, "pack", "gradescope", "--output", name).code == 2
        assert (even.folder / name).read_bytes() == before
    assert cli(even.folder, "pack", "gradescope", "--output", even.root / "a.zip").code == 0


@pytest.mark.skipif("GRADER_TEST_SETUP" not in os.environ, reason="downloads, and takes minutes")
def test_setup_prepares_for_a_run_without_landlock(even):
    subprocess.run(["bash", even.root / "source/setup.sh"], check=True)
    even.patch("from grader.runner.sandboxes import linux\nlinux.obstacle = lambda: 'absent'")
    assert even.run({"solution.py": EVEN})["score"] == 100
    assert "Sandbox: wasm" in even.done.stdout and "Building" not in even.done.stderr
