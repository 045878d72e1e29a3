"""The built guest is kept whole and private. A quick script stands in for the slow compiler."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from grader.common.errors import InputError
from grader.runner import packages
from grader.runner.sandboxes import wasm
from grader.runner.sandboxes.wasm import building, keeping
from tests.support import ROOT

pytestmark = pytest.mark.skipif(bool(wasm.obstacle()), reason="needs the wasm extra")
with_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
BUILD = "open('../builds', 'a').write('x'); open('box.compiled', 'w').write('guest')"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_WASM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(building, "_BOOT", BUILD)
    return tmp_path / "cache"


def test_runs_that_start_together_share_one_build(cache):
    together = threading.Barrier(3)

    def start(_):
        together.wait()
        return building.ready({})

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(start, range(3)))) == 1
    assert (cache / "builds").read_text() == "x"


def test_only_pytest_makes_a_guest_of_its_own(cache):
    plain, for_tests = building.ready({}), building.ready(packages.locate(("pytest",)))
    assert plain != for_tests
    assert building.ready(packages.locate(("six",))) == plain
    assert building.ready(packages.locate(("pytest", "six"))) == for_tests


@pytest.mark.parametrize("damage", ["", "gue", "guess"])
def test_a_damaged_guest_is_built_again(cache, damage):
    building.ready({}).write_text(damage)
    assert building.ready({}).read_text() == "guest"


def test_an_interrupted_build_leaves_nothing_in_the_way(cache, monkeypatch):
    def interrupt(line):
        raise KeyboardInterrupt

    monkeypatch.setattr(building, "_BOOT", "import time; time.sleep(60)")
    with pytest.raises(KeyboardInterrupt):
        building.ready({}, interrupt)
    (cache / "building-killed").mkdir()
    (cache / "lock").write_text("not a database, " * 100)
    monkeypatch.setattr(building, "_BOOT", BUILD)
    assert building.ready({}).read_text() == "guest"
    (cache / "lock").unlink()
    building.ready({}).unlink()
    building.ready({})
    assert not list(cache.glob("building-*"))


def test_a_failed_build_says_why(cache, monkeypatch):
    monkeypatch.setattr(building, "_BOOT", "raise OSError('the disk is full')")
    with pytest.raises(InputError, match="could not be built: OSError: the disk is full"):
        building.ready({})
    assert not list(cache.glob("*.guest"))


@with_modes
def test_nothing_that_others_can_change_is_run(cache):
    building.ready({}).chmod(0o666)
    assert building.ready({}).stat().st_mode & 0o777 == 0o600
    assert cache.stat().st_mode & 0o777 == 0o700
    cache.chmod(0o777)
    with pytest.raises(InputError, match=r"other users can change.*GRADER_WASM_CACHE"):
        building.ready({})


def test_a_file_in_the_folders_place_is_named(cache):
    cache.write_text("")
    with pytest.raises(InputError, match="cache: the sandbox cannot be kept here"):
        building.ready({})


@pytest.mark.parametrize(
    ("system", "place"),
    [("linux", ".cache"), ("darwin", "Library/Caches"), ("win32", "AppData/Local")],
)
def test_each_system_has_its_usual_place(tmp_path, monkeypatch, system, place):
    for name in ("GRADER_WASM_CACHE", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", system)
    assert keeping.folder() == tmp_path / place / "grader/wasm"


@pytest.mark.parametrize("needed", [(), ("pytest",)])
def test_the_guest_holds_no_answer_and_no_path_of_this_computer(needed):
    guest = building.ready(packages.locate(needed)).read_bytes()
    assert b"grader/worker/child.py" in guest
    for secret in (ROOT, Path.home() / ".cache", sys.prefix + "/lib", "boggle", "NCANE"):
        assert os.fsencode(secret) not in guest
