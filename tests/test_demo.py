"""The demo's output, whole. `make golden` rewrites the files; read the diff before committing."""

import sys

import pytest

from tests.support import ROOT, process, table

GOLDEN = ROOT / "tests/golden/demo"
NAMES = ("scores.csv", "cases.csv", "report.html", "feedback/farah.html")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the report names the sandbox")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, process(ROOT, "grade", "examples/class", "--out", folder)


def test_the_scores_and_fixes_are_the_same_on_every_system(demo):
    folder, ran = demo
    assert ran.code == 0 and "unconfined" not in ran.err, ran.err
    assert table(folder / "scores.csv") == table(GOLDEN / "scores.csv")
    assert (folder / "fixes/farah.patch").is_file()


@on_linux
@pytest.mark.parametrize("name", NAMES)
def test_the_demo_writes_its_golden_files(demo, name):
    written, golden = ((folder / name).read_text("utf-8") for folder in (demo[0], GOLDEN))
    assert written.splitlines() == golden.splitlines()


@on_linux
def test_the_readme_shows_the_demos_real_output(demo):
    folder, ran = demo
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.replace(str(folder), "results") in (ROOT / "README.md").read_text()
