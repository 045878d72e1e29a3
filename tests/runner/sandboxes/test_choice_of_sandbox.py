"""Which sandbox a run gets, what it is told when there is none, and where that is recorded."""

import errno
import json
import os
import platform
import resource
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import grader
from grader.runner.sandboxes import installing, wasm
from grader.worker.linux import kernel
from tests.support import (
    COMMAND,
    RIGHT,
    ROOT,
    boggle,
    busy_student,
    cli,
    doing,
    grade,
    heed_ctrl_c,
    process,
    wait_for,
    write,
)

RUN_STUDENTS_CODE = [
    ("grade", "class"),
    ("check", "class/ada.py"),
    ("fixtures", "audit"),
    ("fixtures", "suggest", "class"),
]


@pytest.fixture
def home(tmp_path):
    return write(boggle(tmp_path), {"class/ada.py": RIGHT})


def lose_landlock(monkeypatch, number=errno.EOPNOTSUPP):
    def refuse(name, *_):
        raise OSError(number, name)

    monkeypatch.setattr(kernel, "call", refuse)


def lose_wasm(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)


def refusal(home, *arguments):
    ran = cli(home, *arguments)
    assert (ran.code, ran.err.count("\n")) == (2, 1), ran.err
    assert not (home / "results").exists()
    return ran.err


@pytest.mark.parametrize("command", RUN_STUDENTS_CODE)
def test_the_sandbox_asked_for_is_never_swapped(home, monkeypatch, command):
    assert "only one" in refusal(home, *command, "--sandbox", "wasm", "--unconfined")
    with monkeypatch.context() as patch:
        lose_landlock(patch)
        assert "Leave out --sandbox linux" in refusal(home, *command, "--sandbox", "linux")
    lose_wasm(monkeypatch)
    assert "-m pip install" in refusal(home, *command, "--sandbox", "wasm")


@pytest.mark.parametrize("options", [{"sandbox": "docker"}, {"sandbox": "wasm", "unconfined": 1}])
def test_the_api_refuses_a_bad_choice(home, options):
    with pytest.raises(grader.InputError, match="sandbox"):
        grader.grade(home / "class", home / "config.yaml", **options)


@pytest.mark.parametrize(
    ("number", "release", "reason"),
    [
        (errno.EOPNOTSUPP, "6.8.0-41-generic", "switched off"),
        (errno.EPERM, "6.8.0-41-generic", "is blocked"),
        (errno.ENOSYS, "6.8.0-41-generic", "left out of this kernel"),
        (errno.ENOSYS, "5.4.0", "too old"),
    ],
)
def test_with_neither_the_reason_and_remedy_are_given(home, monkeypatch, number, release, reason):
    lose_landlock(monkeypatch, number)
    lose_wasm(monkeypatch)
    monkeypatch.setattr(platform, "release", lambda: release)
    said = refusal(home, "grade", "class")
    assert reason in said and ("5.13" in said) == (reason == "too old")
    assert f'{sys.executable} -m pip install "wasmtime==' in said and "--unconfined" in said


def test_windows_on_arm_is_not_told_to_install_what_does_not_exist(home, monkeypatch):
    lose_landlock(monkeypatch)
    lose_wasm(monkeypatch)
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    monkeypatch.setattr(platform, "machine", lambda: "ARM64")
    said = refusal(home, "grade", "class")
    assert "WSL 2" in said and "pip install" not in said


def test_the_teachers_own_code_needs_no_sandbox(home, monkeypatch):
    lose_landlock(monkeypatch)
    monkeypatch.setattr(
        wasm.building, "ready", lambda *_: pytest.fail("this would wait for a build")
    )
    assert cli(home, "fixtures", "check").code == 0
    assert cli(home, "init", "new", "--reference", "class/ada.py").code == 0


@pytest.mark.parametrize(
    ("system", "machine", "by_itself", "with_extra"),
    [
        ("darwin", "arm64", True, True),
        ("darwin", "x86_64", True, True),
        ("win32", "AMD64", True, True),
        ("win32", "ARM64", False, False),
        ("linux", "x86_64", False, True),
    ],
)
def test_where_the_libraries_are_installed(system, machine, by_itself, with_extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    there = {"sys_platform": system, "platform_machine": machine}

    def installs(texts):
        wanted = [r for r in map(Requirement, texts) if not r.marker or r.marker.evaluate(there)]
        names = {f"{each.name}{each.specifier}" for each in wanted}
        return [each in names for each in installing.WASM_REQUIREMENTS]

    assert installs(project["dependencies"]) == [by_itself] * 2
    assert installs(project["optional-dependencies"]["wasm"]) == [with_extra] * 2


def test_wasm_is_the_default_without_landlock_and_is_recorded(home, monkeypatch):
    files = {"ada.py": doing("import sys; return False", "__import__('sys').platform == 'wasi'")}

    def run(name):
        graded = grade(home, files)
        record = json.loads((graded.folder / "run.json").read_text())
        assert (record["sandbox"], record["unconfined"]) == (name, False)
        assert record["protections"]["seccomp"] == (name == "linux")
        assert f"sandbox: {name}" in (graded.folder / "report.html").read_text()
        assert (f"Sandbox:  {name}" in graded.ran.out) == (name != "linux")
        return float(graded["ada"]["score"])

    assert run("linux") == 100
    lose_landlock(monkeypatch)
    assert run("wasm") < 100  # So the other sandbox's outcome did not come from the cache.


def test_the_first_use_says_that_it_is_building(home):
    command = [*COMMAND, "grade", "class", "--sandbox", "wasm"]
    environment = os.environ | {"GRADER_WASM_CACHE": str(home / "empty")}
    options = {"cwd": home, "env": environment, "text": True, "preexec_fn": heed_ctrl_c}
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as running:
        first = running.stderr.readline()
        running.send_signal(signal.SIGINT)
        running.communicate()
    assert first.startswith("Building the sandbox") and running.returncode == 130


def test_the_worker_keeps_the_rules_paths_open(home):
    write(home, {"class/ada.py": doing("while True: pass")})
    with subprocess.Popen([*COMMAND, "check", "class/ada.py"], cwd=home) as running:
        try:
            worker, _ = wait_for(lambda: busy_student(running.pid))
            held = [os.readlink(each) for each in Path(f"/proc/{worker}/fd").iterdir()]
        finally:
            running.kill()
    assert os.path.realpath(os.path.dirname(json.__file__)) in held


@pytest.mark.parametrize("most_files", [None, 100])
def test_a_student_gets_none_of_those_descriptors(home, most_files):
    def limit():
        if most_files:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    looks = """
    import os
    for descriptor in range(4, 2000):
        try:
            os.fstat(descriptor)
        except OSError:
            continue
        raise ValueError(descriptor)
    """
    graded = grade(home, {"ada.py": doing(looks)}, run=process, preexec_fn=limit)
    assert graded["ada"]["score"] == "100"
