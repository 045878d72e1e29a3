"""`make` after a try with a Python that is too old."""

import subprocess
import sys

from tests.support import ROOT, write

OLD_PYTHON = '#!/bin/sh\n[ "$1" = -V ] && echo Python 3.9.18\n'


def make(folder, *arguments):
    command = ["make", f"VENV={folder / 'venv'}", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def programs(folder, *names):
    write(folder, dict.fromkeys(names, OLD_PYTHON))
    for name in names:
        (folder / name).chmod(0o755)


def test_an_old_python_is_named_and_leaves_nothing(tmp_path):
    programs(tmp_path, "python")
    ran = make(tmp_path, "demo", f"PYTHON={tmp_path / 'python'}")
    assert ran.returncode and "3.11 or later" in ran.stderr and "is Python 3.9.18" in ran.stderr
    assert not (tmp_path / "venv").exists()


def test_an_old_pythons_environment_is_replaced(tmp_path):
    programs(tmp_path, "venv/bin/python", "venv/bin/pip")
    write(tmp_path, {"venv/pyvenv.cfg": "version = 3.9.18\n"})
    planned = make(tmp_path, "demo", "--dry-run", f"PYTHON={sys.executable}").stdout
    assert planned.index(f"{sys.executable} -m venv --clear") < planned.index("pip install")
