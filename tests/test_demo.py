"""The demo's output, whole. `make golden` rewrites the files; read the diff before committing."""

import pytest

from tests.support import ROOT, process

GOLDEN = ROOT / "tests/golden/demo"
NAMES = ("scores.csv", "cases.csv", "report.html", "feedback/farah.html")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, process(ROOT, "grade", "examples/class", "--out", folder)


@pytest.mark.parametrize("name", NAMES)
def test_the_demo_writes_its_golden_files(demo, name):
    written, golden = ((folder / name).read_text("utf-8") for folder in (demo[0], GOLDEN))
    assert written.splitlines() == golden.splitlines()


def test_the_readme_shows_the_demos_real_output(demo):
    folder, ran = demo
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.replace(str(folder), "results") in (ROOT / "README.md").read_text()
