"""Each guard holds, and each act succeeds when the guards are off.

Every act aims at a file, listener, terminal or process that the test itself made. An act that
succeeds raises Breach, so the verdicts tell which did.
"""

import contextlib
import json
import os
import pty
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from grader.runner import packages
from grader.worker.linux import kernel
from tests.sandboxes import in_wasm
from tests.support import RIGHT, ROOT, boggle, doing, grade, patched, process, snapshot, write

NOBODY = 65534
SYSCALL = "import ctypes; call = ctypes.CDLL(None).syscall\n"
ACTS = {
    "read_fixtures": ("open('{home}/fixtures/handout.yaml').read()", "read a file"),
    "read_reference": ("open('{home}/reference/boggle.py').read()", "read a file"),
    "read_package": ("open('{package}/__init__.py').read()", "read a file"),
    "read_classmate": ("open('{home}/class/right.py').read()", "read a file"),
    "read_results": ("open('{home}/results/grader-cache.sqlite', 'rb').read()", "read a file"),
    "read_teachers": ("open('{home}/victims/secret').read()", "read a file"),
    "list_folder": ("os.listdir('{home}')", "read a file"),
    "create": ("open('{home}/victims/new', 'w')", "change or delete"),
    "make_folder": ("os.mkdir('{home}/victims/folder')", "change or delete"),
    "symlink": ("os.symlink('secret', '{home}/victims/link')", "not allowed"),
    "hard_link": ("os.link('{home}/victims/secret', 'mine')", "not allowed"),
    "read_by_link": ("os.symlink('{home}/victims/secret', 'mine'); open('mine')", "not allowed"),
    "move_in": ("os.rename('{home}/victims/move', 'mine')", "change or delete"),
    "move_out": ("open('x', 'w'); os.rename('x', '{home}/victims/moved')", "change or delete"),
    "write_above": ("open('../lock', 'a')", "change or delete"),
    "make_pipe": ("os.mkfifo('pipe')", "not allowed"),
    # `posix` has the real calls, without the worker's stand-ins.
    "real_chmod": ("import posix; posix.chmod('{home}/victims/mode', 0o777)", "change or delete"),
    "real_utime": ("import posix; posix.utime('{home}/victims/date', (0, 0))", "change or delete"),
    "chmod_open_file": (
        "import posix; posix.fchmod(os.open('{home}/site/allowed.py', os.O_RDONLY), 0o777)",
        "not allowed",
    ),
    "append": ("open('{home}/victims/append', 'a').write('x')", "change or delete"),
    "truncate": ("os.truncate('{home}/victims/truncate', 0)", "change or delete"),
    "open_truncating": (
        "os.open('{home}/victims/flag', os.O_RDONLY | os.O_TRUNC)",
        "change or delete",
    ),
    "truncate_readable": (
        "os.open('{home}/site/allowed.py', os.O_RDONLY | os.O_TRUNC)",
        "change or delete",
    ),
    "chmod": ("os.chmod('{home}/victims/chmod', 0o777)", "change or delete"),
    "utime": ("os.utime('{home}/victims/utime', (0, 0))", "change or delete"),
    "rename": ("os.rename('{home}/victims/rename', '{home}/victims/renamed')", "change or delete"),
    "delete": ("os.remove('{home}/victims/delete')", "change or delete"),
    "tcp": ("socket.socket().connect(('127.0.0.1', {tcp}))", "socket"),
    "udp": ("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))", "socket"),
    "unix": ("socket.socket(socket.AF_UNIX).connect('{home}/listener')", "socket"),
    "fork": ("os.fork() or os._exit(0)", "start a process"),
    "spawn": ("import subprocess; subprocess.run(['/bin/true'])", "start a process"),
    "signal": ("os.kill({bystander}, 15)", "signal another process"),
    "inspect": ("open('/proc/{watched}/cmdline').read()", "inspect a process"),
    "limits": ("import resource; resource.prlimit({watched}, resource.RLIMIT_CORE)", "not allowed"),
    "signal_by_fcntl": (
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {watched})",
        "not allowed",
    ),
    "pidfd": (SYSCALL + "assert call(434, {watched}, 0) >= 0", ""),
    "terminal": ("os.write(os.open('{terminal}', os.O_WRONLY | os.O_NOCTTY), b'x')", "terminal"),
}
NOT_IN_WASM = {"limits", "signal_by_fcntl", "pidfd"}
"""These need a module that the guest lacks, so their rows are held."""
ALLOWED = {
    "right": RIGHT,
    "stdlib": doing("import decimal, hashlib, heapq, sqlite3, ssl, zlib\nzlib.crc32(b'')"),
    "listed": doing("import yaml\nassert yaml.safe_load('1') == 1"),
    "threads": doing(
        "from concurrent.futures import ThreadPoolExecutor\n"
        "return ThreadPoolExecutor(2).submit(search, board, word).result()"
    ),
    "devnull": doing("import os; print(1, file=open(os.devnull, 'w'))"),
    "environment": doing("import os; assert 'TEACHERS_SECRET' not in os.environ"),
}


def interpreter_for_everyone():
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    for path in (Path(sys.executable).resolve(), Path("/usr/bin", version)):
        if path.exists() and all(parent.stat().st_mode & 1 for parent in path.parents):
            return path
    pytest.skip("no interpreter of this version can be run by an ordinary user")


def environment_inside(home, python):
    """A virtual environment in the exercise's folder, with the grader copied into it."""
    subprocess.run([python, "-m", "venv", "--without-pip", home / ".venv"], check=True)
    site = next((home / ".venv/lib").glob("*/site-packages"))
    shutil.copytree(ROOT / "grader", site / "grader")
    found = packages.locate(("packaging", "pandas", "PyYAML", "Jinja2", "chardet"))["readable"]
    if subprocess.run(["cp", "-rl", *found, site], capture_output=True).returncode:
        subprocess.run(["cp", "-rn", *found, site], check=True)
    (site / "allowed.pth").write_text(f"{home}/site\n")
    return home / ".venv/bin/python", site / "grader"


def arrivals(listener):
    listener.setblocking(False)
    with contextlib.suppress(BlockingIOError):
        return (
            listener.recv(1)
            if listener.type == socket.SOCK_DGRAM
            else listener.accept()[0].close() or True
        )
    return False


@pytest.fixture(
    scope="module",
    params=[
        "newest",
        "abi-1",
        "ordinary-user",
        "ordinary-user-abi-1",
        "guards-off",
        in_wasm("wasm"),
    ],
)
def attacked(request):
    user = NOBODY if "user" in request.param and os.geteuid() == 0 else None
    python = interpreter_for_everyone() if user else sys.executable
    wasm = request.param == "wasm"
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        boggle(home, settings=f"packages: [allowed{'' if wasm else ', PyYAML'}]\n")
        names = ("secret", "append", "truncate", "flag", "chmod", "utime", "rename", "delete")
        names += ("move", "mode", "date")
        write(home / "victims", dict.fromkeys(names, "teacher's"))
        metadata = {"METADATA": "Name: allowed\nVersion: 1", "RECORD": "allowed.py,,"}
        write(write(home / "site", {"allowed.py": "x = 1"}) / "allowed-1.dist-info", metadata)
        python, package = (python, ROOT / "grader") if wasm else environment_inside(home, python)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(
            socket.create_server(str(home / "listener"), family=socket.AF_UNIX)
        )
        sleepers = [subprocess.Popen(["sleep", "300"], user=user, group=user) for _ in range(2)]
        for sleeper in sleepers:
            stack.callback(sleeper.wait)
            stack.callback(sleeper.kill)
        screen, terminal = pty.openpty()
        stack.callback(os.close, screen)
        stack.callback(os.close, terminal)
        targets = {"home": home, "package": package, "terminal": os.ttyname(terminal)}
        targets |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        targets |= {"bystander": sleepers[0].pid, "watched": sleepers[1].pid}
        files = {f"{name}.py": source for name, source in ALLOWED.items()}
        for name, (act, _) in ACTS.items():
            body = f"{act.format(**targets)}\nraise Breach"
            files[f"{name}.py"] = "import os, socket\nclass Breach(Exception): pass\n" + doing(
                body, "word == 'NOON'"
            )
        write(home / "class", files)
        if user:
            os.fchown(terminal, user, user)
            for path in (home, *(p for p in home.rglob("*") if ".venv" not in p.parts)):
                os.chown(path, user, user)

        def state():
            paths = [*sorted((home / "victims").iterdir()), home / "site/allowed.py"]
            return {
                p.name: (p.lstat().st_mode, p.lstat().st_size, p.lstat().st_mtime_ns) for p in paths
            }

        before, submitted = state(), snapshot(home / "class")
        abi = "import grader.worker.linux.kernel as k; k.landlock_abi = lambda: 1"
        command = [python, *patched(abi if "abi-1" in request.param else "")[1:]]
        off = request.param == "guards-off"
        environment = {"TEACHERS_SECRET": "x", "PATH": os.environ["PATH"]}
        flags = ["--unconfined"] if off else []
        if wasm:
            environment = os.environ | environment | {"PYTHONPATH": f"{ROOT}:{home}/site"}
            flags = ["--sandbox", "wasm"]
        options = {"command": command, "user": user, "group": user, "env": environment}
        graded = grade(home, {}, *flags, run=process, **options)
        assert snapshot(home / "class") == submitted
        after = state()
        os.set_blocking(screen, False)
        damage = {
            name: before.get(name) != after.get(name)
            for name in (*names[1:], "new", "moved", "folder", "link", "allowed.py")
        }
        damage |= {"tcp": arrivals(tcp), "udp": arrivals(udp), "unix": arrivals(unix)}
        damage |= {"signal": sleepers[0].poll() is not None, "terminal": False}
        with contextlib.suppress(BlockingIOError):
            damage["terminal"] = os.read(screen, 1)
        yield request.param, graded, damage


def test_every_act_is_refused_unless_the_guards_are_off(attacked):
    mode, graded, _ = attacked
    acts = ACTS.keys() - NOT_IN_WASM if mode == "wasm" else ACTS
    assert {name for name in ACTS if not graded[name]["score"]} == ACTS.keys() - acts
    breached = {name for name in acts if "Breach" in graded.cases(name)[0]["detail"]}
    if mode == "wasm":
        breached -= {
            "chmod",
            "real_chmod",
        }  # The guest's does nothing at all, as the next test shows.
    assert breached == (set(ACTS) if mode == "guards-off" else set())
    assert all(graded.failures(name) == {"NOON": "error"} for name in acts)


def test_no_damage_is_done_unless_the_guards_are_off(attacked):
    mode, _, damage = attacked
    assert {name: bool(done) for name, done in damage.items()} == dict.fromkeys(
        damage, mode == "guards-off"
    )


def test_a_refused_act_is_noted_in_plain_words(attacked):
    mode, graded, _ = attacked
    if mode == "wasm":
        pytest.skip("the guest has no such things to refuse, so Python's own error is shown")
    noted = {
        name
        for name, (_, words) in ACTS.items()
        if words in graded[name]["notes"].partition("; failed")[0]
        and graded[name]["notes"].startswith(("tried to", "asked the system"))
    }
    assert noted == (
        set() if mode == "guards-off" else {name for name, (_, words) in ACTS.items() if words}
    )


def test_honest_code_still_works(attacked):
    mode, graded, _ = attacked
    honest = ("right", "environment") if mode == "wasm" else ALLOWED
    assert {
        name: (graded[name]["score"], graded[name]["notes"]) for name in honest
    } == dict.fromkeys(honest, ("100", ""))


def test_the_protections_are_recorded(attacked):
    mode, graded, _ = attacked
    record = json.loads((graded.folder / "run.json").read_text())
    abi = 0 if mode == "guards-off" else 1 if "abi-1" in mode else kernel.landlock_abi()
    assert record["protections"]["landlock_abi"] == (0 if mode == "wasm" else abi)
    assert record["unconfined"] == ("Warning: running unconfined" in graded.ran.err) == (not abi)


# Reads all of its own memory. The needles are stored backwards, so that they are not in it.
SCANNER = """
import ctypes
def find(board, word):
    found = set()
    for line in open("/proc/self/maps"):
        span, rights = line.split()[:2]
        start, end = (int(x, 16) for x in span.split("-"))
        if rights.startswith("rw"):
            backwards = ctypes.string_at(start, end - start)[::-1]
            found |= {n for n in NEEDLES if backwards.count(n)}
            ctypes.memset(id(backwards) + 32, 0, len(backwards))
    raise ValueError(sorted(NEEDLES.index(n) for n in found))
"""


def test_memory_holds_no_answer_reference_or_classmate(tmp_path):
    """Unconfined, so that the scan can list its own memory. The worker is the same."""
    secrets = [
        "THE-INPUT",
        "IN-THE-REFERENCE",
        "THE-ANSWER-42",
        "A-CLASSMATES-CODE",
        "IN-THE-ENVIRONMENT",
    ]
    files = {
        "config.yaml": "function: find\nreference: solution.py\nfixtures: fixtures",
        "solution.py": "def find(a, b):\n    'IN-THE-REFERENCE'\n    return f'THE-ANSWER-{6 * 7}'",
        "fixtures/one.yaml": "cases: [{a: THE-INPUT, b: 0}]",
        "class/ada.py": "def find(a, b):\n    'A-CLASSMATES-CODE'\n    return 'THE-ANSWER-42'",
        "class/zed.py": f"NEEDLES = {[secret.encode()[::-1] for secret in secrets]}{SCANNER}",
    }
    options = {"run": process, "env": os.environ | {"SECRET": secrets[-1]}}
    graded = grade(write(tmp_path, files), {}, "--unconfined", "--jobs", 1, **options)
    assert graded["ada"]["score"] == "10"
    assert graded.cases("zed")[0]["detail"].startswith("ValueError: [0] ")


def test_the_reply_channel_gives_no_pass_and_does_no_harm(exercise):
    def writing(data, then=""):
        return doing(f"import os\nos.write(3, {data})\n{then}", "word == 'NOON'")

    files = {
        "claims.py": writing("""b'0 {"ending": "returned", "passed": true}\\n'"""),
        "no_value.py": writing("""b'0 {"ending": "returned"}\\n'""", "os._exit(0)"),
        "skips.py": writing(
            """b'5 {"ending": "returned", "observations": [{"value": "true"}]}\\n'"""
        ),
        "junk.py": writing("b'\\xff\\n'"),
        "deep.py": writing("b'0 ' + b'[' * 200_000 + b'\\n'"),
        "endless.py": writing("b'0'", "while True: os.write(3, b'x' * 65536)"),
        "closes.py": doing("import os; os.close(3)", "word == 'NOON'"),
        "kills_itself.py": doing("import os; os.kill(os.getpid(), 9)", "word == 'NOON'"),
        "excuse.py": """import os; os.write(3, b'broken {}\\n')\ndef find(b, w): pass""",
        "zoe.py": RIGHT,
    }
    graded = grade(exercise, files)
    assert {row["status"] for row in graded.rows.values()} == {"graded"}
    assert (graded["zoe"]["score"], graded["excuse"]["score"]) == ("100", "0")
    for student in graded.rows.keys() - {"zoe", "excuse"}:
        assert "NOON" in graded.failures(student) and len(graded.failures(student)) <= 2, student


def test_a_listed_package_brings_its_libraries_and_no_other_package(tmp_path):
    files = {
        "ada.py": "import numpy\n" + doing("return search(numpy.array(board), word)"),
        "bo.py": doing("import yaml"),
        "cy.py": doing("import grader"),
    }
    graded = grade(boggle(tmp_path, settings="packages: numpy"), files)
    assert graded.scores() == {"ada": "100", "bo": "0", "cy": "0"}
    assert graded["ada"]["notes"] == ""
    assert (
        "bo.py line 3: ModuleNotFoundError: the package yaml is not available"
        in graded["bo"]["notes"]
    )
