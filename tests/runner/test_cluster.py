"""A real Dask scheduler and two worker processes, on loopback."""

import contextlib
import json
import socket
import subprocess
import sys

import pytest

from tests.support import (
    COMMAND,
    DIAGONALS,
    RIGHT,
    alive,
    boggle,
    busy_student,
    cli,
    doing,
    grade,
    snapshot,
    wait_for,
    write,
)

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path_factory):
    """The workers run in a folder of their own, and are told of no other."""
    home = tmp_path_factory.mktemp("cluster")
    with contextlib.ExitStack() as stack:

        def start(role, *options):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, *LOOPBACK]
            process = subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        def address():
            with contextlib.suppress(OSError, ValueError):
                return json.loads((home / "scheduler.json").read_text())["address"]

        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        found = wait_for(address)
        workers = [start("worker", found, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        from distributed import Client

        with Client(found, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield found, workers


@pytest.mark.slow
def test_the_same_results_as_here_though_a_worker_is_killed(tmp_path, cluster):
    address, workers = cluster
    slow = doing(
        "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass",
        "word == 'NOON'",
    )
    files = {f"slow{number}.py": slow for number in range(4)} | {
        "ada.py": RIGHT,
        "bo.py": DIAGONALS,
    }
    files["spy.py"] = doing(f"open({str(tmp_path / 'config.yaml')!r})")
    files["reader.py"] = doing("assert open('words.txt').read() == 'ant'")
    files["owner/boggle.py"] = doing("assert open('own.txt').read() == 'bee'")
    files["owner/own.txt"] = "bee"
    boggle(write(tmp_path, {"words.txt": "ant"}), settings="files: words.txt")
    local = grade(tmp_path, files, fixes=True)
    assert (local.folder / "fixes/bo.patch").exists()
    assert local["reader"]["score"] == local["owner"]["score"] == "100"
    assert "PermissionError" in local["spy"]["notes"]
    command = [*COMMAND, "grade", "class", "--scheduler", address, "--out", "remote"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
        pids = wait_for(lambda: busy_student(workers[0].pid))
        workers[0].kill()
    assert run.returncode == 0
    assert snapshot(tmp_path / "remote", ["grader-cache.sqlite"]) == snapshot(
        local.folder, ["grader-cache.sqlite"]
    )
    wait_for(lambda: not any(map(alive, pids)))


@pytest.mark.slow
def test_all_workers_use_wasm_if_one_lacks_landlock(exercise, cluster):
    from distributed import Client

    def lose_landlock():
        from grader.runner.sandboxes import linux

        linux.obstacle = lambda: "Landlock is switched off"

    address, _ = cluster
    with Client(address, set_as_default=False) as client:
        client.run(lose_landlock, workers=list(client.nthreads())[:1])
    in_wasm = doing("import sys; assert sys.platform == 'wasi'")
    files = {f"s{number}.py": f"{in_wasm}# {number}\n" for number in range(6)}
    graded = grade(exercise, files, "--scheduler", address)
    assert set(graded.scores().values()) == {"100"}
    assert json.loads((graded.folder / "run.json").read_text())["sandbox"] == "wasm"


def test_no_scheduler_is_bad_input(exercise, monkeypatch):
    monkeypatch.setattr("grader.runner.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        ran = cli(
            write(exercise, {"class/ada.py": RIGHT}), "grade", "class", "--scheduler", address
        )
    assert ran.code == 2 and "No Dask scheduler answers" in ran.err
