"""Time lost to students who hang shows in the progress bar and the summary, and in no file."""

import contextlib
import os
import pty
import re
import subprocess
import termios

import pytest

from tests.support import COMMAND, ECHO, grade, made, snapshot, write

LIMITS = "limits: {case_cpu_seconds: 0.2, submission_cpu_seconds: 0.5}\n"
CLASS = {
    "ada.py": ECHO,
    "bo.py": "def f(x):\n    return 0\n",
    "in_case.py": "def f(x):\n    while True:\n        pass\n",
    "on_top.py": f"{ECHO}while True:\n    pass\n",
}


@pytest.fixture
def echo(tmp_path):
    return made(tmp_path, "cases:\n  - call: f(1)\n  - call: f(2)\n", settings=LIMITS)


def test_the_summary_names_those_who_cost_time_in_this_run(echo):
    first = grade(echo, CLASS)
    assert re.search(r"Time: +\d+ s lost to 2 hanging students \(in_case, on_top\)", first.ran.out)
    assert not any(b"s lost to" in content for content in snapshot(first.folder).values())
    assert "lost to" not in grade(echo).ran.out
    changed = grade(echo, {"in_case.py": CLASS["in_case.py"] + "# Still.\n"})
    assert "lost to 1 hanging student (in_case)" in changed.ran.out


def test_the_progress_bar_shows_the_time_lost(echo):
    write(echo / "class", CLASS)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command, shown = [*COMMAND, "grade", "class", "--no-fixes"], b""
    with subprocess.Popen(command, cwd=echo, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        with contextlib.suppress(OSError):  # How a terminal says that its last writer has gone.
            while chunk := os.read(screen, 1000):
                shown += chunk
    os.close(screen)
    assert re.search(rb"\d/4 .*\d+ s lost to 2 hanging students", shown)
