"""What the tests share: sample code, ways to run the command, and readers of its output."""

import contextlib
import csv
import io
import os
import shutil
import signal
import subprocess
import sys
import textwrap
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from grader.cli import main
from tests.quick import not_pure
from tests.warm import SPARES

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "grader"]

SEARCH = """\
def search(board, word):
    def go(r, c, i, used):
        if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[i]:
            return False
        used = used | {(r, c)}
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        return i == len(word) - 1 or any(go(r + a, c + b, i + 1, used) for a, b in steps)
    return any(go(r, c, 0, set()) for r in range(5) for c in range(5))
"""
RIGHT = SEARCH.replace("def search", "def find")
SHARED_SEEN = RIGHT.replace("used = used | ", "used |= ")
DIAGONALS = RIGHT.replace("[(0, 1), ", "[(-1, 1), (0, 1), ")  # Earns half on the handout.
CONSTANT = "def find(board, word):\n    return True\n"
ECHO = "def f(x):\n    return x\n"
LINE_AFTER = RIGHT.count("\n") + 1

BOARD = "NCANE/OUIOP/ZQZON/FADPL/EDEAZ"
HANDOUT = (
    "points: 100\ncases:\n"
    + "".join(
        f"  - {{name: {word}, board: {BOARD}, word: {word}}}\n"
        for word in ("NOON", "NOPE", "FADED", "CANON", "QUINE")
    )
    + "  - {name: NOOOOS, board: EDOSZ/NSONR/OUOOP/ZQZOR/FADPL, word: NOOOOS}\n"
)


def doing(body, when="True"):
    """A right solution that first runs `body` on the cases where `when` holds."""
    indented = textwrap.indent(textwrap.dedent(body).strip("\n"), " " * 8)
    head = f"def find(board, word):\n    if {when}:\n{indented}\n"
    return f"{head}    return search(board, word)\n{SEARCH}"


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def boggle(folder, fixtures=None, settings=""):
    """A copy of the Boggle exercise, by default with only the handout's examples."""
    shutil.copytree(ROOT / "reference", folder / "reference", dirs_exist_ok=True)
    config = "function: find\nreference: reference/boggle.py\nfixtures: fixtures\n"
    groups = {"handout": HANDOUT} if fixtures is None else fixtures
    write(folder, {f"fixtures/{name}.yaml": text for name, text in groups.items()})
    return write(folder, {"config.yaml": config + settings})


def made(folder, groups, reference=ECHO, settings=""):
    """An exercise round the function `f`. One group may be given as just its text."""
    groups = {"g": groups} if isinstance(groups, str) else groups
    write(folder, {f"fixtures/{name}.yaml": text for name, text in groups.items()})
    config = "function: f\nreference: solution.py\nfixtures: fixtures\n"
    return write(folder, {"config.yaml": config + settings, "solution.py": reference})


@dataclass
class Ran:
    code: int
    out: str
    err: str


def cli(folder, *arguments):
    """The command's own entry point in this process, which saves its imports each time."""
    not_pure()
    out, err = io.StringIO(), io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            with SPARES.shared():
                code = main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
    return Ran(code, out.getvalue(), err.getvalue())


def process(folder, *arguments, command=COMMAND, **options):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=200 if sys.platform == "linux" else 2000,  # The sandbox may have to be built.
        **options,
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def heed_ctrl_c():
    """A shell that starts the tests in the background leaves Ctrl-C ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def patched(code):
    """The command, with `code` run first in the grader's own process."""
    return [sys.executable, "-c", f"{code}\nimport sys, grader.cli\nsys.exit(grader.cli.main())"]


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@dataclass
class Graded:
    ran: Ran
    folder: Path

    def __post_init__(self):
        assert self.ran.code in (0, 1) and "Traceback" not in self.ran.err, self.ran.err
        self.rows = {row["student"]: row for row in table(self.folder / "scores.csv")}

    def __getitem__(self, student):
        return self.rows[student]

    def scores(self):
        return {student: row["score"] for student, row in self.rows.items()}

    def own_notes(self, student):
        """Without who matches whom, since many samples are made from one solution."""
        notes = self[student]["notes"].split("; ")
        return "; ".join(note for note in notes if not note.startswith("has the same "))

    def cases(self, student):
        return [row for row in table(self.folder / "cases.csv") if row["student"] == student]

    def failures(self, student):
        return {r["case"]: r["verdict"] for r in self.cases(student) if r["verdict"] != "passed"}

    def page(self, student):
        """Without the marks for line breaks, which would hide text from a search."""
        markup = (self.folder / "feedback" / f"{student}.html").read_text("utf-8")
        return markup.replace("<wbr>", "")


def grade(folder, files=None, *options, path="class", run=cli, fixes=False, **more):
    options = options if fixes else (*options, "--no-fixes")
    write(folder / "class", files or {})
    return Graded(run(folder, "grade", path, *options, **more), folder / "results")


def snapshot(folder, without=()):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name not in without)
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def _stat(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    except OSError:
        return None


def alive(pid):
    return (fields := _stat(pid)) is not None and fields[0] != "Z"


def children(parent):
    pids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    return [pid for pid in pids if (fields := _stat(pid)) and int(fields[1]) == parent]


def busy_host(grader_pid, besides=()):
    """A WebAssembly host, once it has run for longer than starting and the reference take."""
    for host in children(grader_pid):
        if host not in besides and (fields := _stat(host)) and int(fields[11]) >= 60:
            return host
    return None


def busy_student(grader_pid, besides=()):
    """(worker, child) once a student's process has been running for a while."""
    for worker in children(grader_pid):
        for child in children(worker):
            fields = _stat(child)
            if child not in besides and fields and int(fields[11]) >= 15:
                return worker, child
    return None


def thorough(value):
    """A costly variant of a test whose other variants always run."""
    return pytest.param(value, marks=pytest.mark.thorough)
