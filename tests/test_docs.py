"""The manual's commands work as written, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.downloads import DOWNLOADS
from tests.support import ROOT, cli, thorough, write, zipped

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
FIRST_READ = ("README.md", "docs/term.md", "docs/exercises.md", "docs/tests.md")
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NOT_RUN = {
    # The start of a block's first line, and why it is left out.
    "make demo": "installs; test_makefile.py and test_demo.py cover it",
    "python -m pip install": "installs; .ci/run covers it",
    "pip install": "installs, and needs a Dask cluster",
    "make bench": "installs, and takes many minutes",
}


def blocks(page):
    """The page's shell blocks that are to be run."""
    shell = [code for language, code in FENCED.findall(PAGES[page]) if language == "sh"]
    return [code for code in shell if not code.startswith(tuple(NOT_RUN))]


@pytest.fixture
def clone(tmp_path):
    """What a reader has: the repository's exercises, and a Canvas download with its gradebook."""
    for folder in ("examples", "fixtures", "reference"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "config.yaml", tmp_path)
    shutil.copy(ROOT / "tests/golden/canvas-before.csv", tmp_path / "gradebook.csv")
    return write(tmp_path, {"submissions.zip": zipped(DOWNLOADS["canvas"])})


def run(folder, program, *arguments):
    if program == "grader":
        ran = cli(folder, *arguments)
        return ran.code, ran.out + ran.err
    program = sys.executable if program == "python" else program
    done = subprocess.run(
        [program, *arguments], cwd=folder, capture_output=True, text=True, timeout=100
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page if page in FIRST_READ else thorough(page) for page in PAGES if blocks(page)]
)
def test_a_pages_commands_work_in_order(page, clone):
    """Each block starts at the clone's top. A command succeeds, or its comment says "exits 1"."""
    for block in blocks(page):
        folder = clone
        for line in filter(None, block.replace("\\\n", " ").splitlines()):
            words = shlex.split(line, comments=True)
            if words[0] == "cd":
                folder /= words[1]
                continue
            code, printed = run(folder, *words)
            assert code == (1 if "exits 1" in line else 0), f"{line}\n{printed}"
            assert "Traceback" not in printed, line


def prose(page):
    return FENCED.sub("", PAGES[page])


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays within the repository."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield os.path.normpath(os.path.join(os.path.dirname(page), file)) if file else page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not (ROOT / file).exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {file for file, _ in links("README.md")} == {"README.md"}


def test_the_architecture_names_every_package():
    source = ROOT / "grader"
    packages = [path.parent.relative_to(source) for path in source.glob("*/**/__init__.py")]
    assert packages
    assert not [each for each in packages if f"`{each}/`" not in PAGES["docs/architecture.md"]]
