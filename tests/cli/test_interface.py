"""The command and the Python API."""

import hashlib
import json
import os
import pty
import subprocess
import termios

import pandas
import pytest

import grader
from tests.support import COMMAND, DIAGONALS, RIGHT, cli, grade, patched, process, write


def test_the_api_gives_the_tables_that_the_command_writes(exercise):
    folder = grade(exercise, {"007.py": RIGHT, "bo.py": DIAGONALS, "cy.pdf": ""}).folder
    result = grader.grade(exercise / "class", config=str(exercise / "config.yaml"))
    assert result.scores.set_index("student")["score"].dropna().to_dict() == {"007": 100, "bo": 50}
    written = pandas.read_csv(folder / "cases.csv", dtype=str, keep_default_na=False)
    assert result.cases.to_dict("records") == written.to_dict("records")
    assert list(result.scores) == list(pandas.read_csv(folder / "scores.csv"))
    with pytest.raises(grader.InputError, match="does not exist"):
        grader.grade(exercise / "nowhere")
    assert grader.__all__ == ["InputError", "Result", "grade"]


def test_run_json_lists_every_file_with_its_hash(exercise):
    folder = grade(exercise, {"ada.py": RIGHT}).folder
    record = json.loads((folder / "run.json").read_text())
    names = [
        "feedback/ada.html",
        "sources/ada.html",
        "report.html",
        "cases.csv",
        "scores.csv",
        "mail-merge.csv",
    ]
    assert record["files"] == {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names
    }
    assert record["format_version"] == 1 and len(record["exercise"]["fingerprint"]) == 64


def test_results_of_a_newer_format_are_left_alone(exercise):
    path = grade(exercise, {"ada.py": RIGHT}).folder / "run.json"
    path.write_text(path.read_text().replace('"format_version": 1', '"format_version": 2'))
    assert "newer grader" in cli(exercise, "grade", "class").err


def test_a_terminal_gets_a_progress_bar(exercise):
    write(exercise, {"class/ada.py": RIGHT})
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run(
        [*COMMAND, "grade", "class"],
        cwd=exercise,
        stdout=subprocess.DEVNULL,
        stderr=terminal,
        check=True,
    )
    os.close(terminal)
    assert b"0/1" in os.read(screen, 1000)
    os.close(screen)


@pytest.mark.parametrize("arguments", [["--help"], ["check", "ada.py"], ["grade", "ada.py"]])
def test_commands_do_not_import_pandas(exercise, arguments):
    command = patched("import sys; sys.modules['pandas'] = None")
    assert process(write(exercise, {"ada.py": RIGHT}), *arguments, command=command).code == 0


@pytest.mark.parametrize(
    "arguments",
    [[], ["fixtures"], ["grade"], ["grade", "x", "--jobs", "0"], ["grade", "x", "--what"]],
)
def test_bad_usage_exits_2(tmp_path, arguments):
    ran = cli(tmp_path, *arguments)
    assert ran.code == 2 and ran.err.startswith("usage:") and not os.listdir(tmp_path)
