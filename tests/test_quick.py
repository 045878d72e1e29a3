"""`make quick` runs pure tests, lets them fail, and skips the others before they start anything."""

import sys

from tests.support import ROOT, process, write

SAMPLES = """\
import subprocess, sys
import pytest
from tests.support import cli

@pytest.fixture
def started():
    subprocess.run([sys.executable, "-c", "open('started', 'w')"])

def test_right(): assert True
def test_wrong(): assert False
def test_a_process_in_a_fixture(started): assert False
def test_the_command(tmp_path): assert not cli(tmp_path, "--version")
"""


def test_only_pure_tests_run(tmp_path):
    write(tmp_path, {"test_samples.py": SAMPLES, "pytest.ini": f"[pytest]\npythonpath = '{ROOT}'"})
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest"]
    ran = process(tmp_path, "--quick", "--basetemp", "temporary", command=command)
    assert "1 failed, 1 passed, 2 skipped" in ran.out and not (tmp_path / "started").exists()
