"""Submissions as students really hand them in."""

import sys

import pytest

from tests.support import (
    CONSTANT,
    DIAGONALS,
    LINE_AFTER,
    RIGHT,
    SEARCH,
    boggle,
    cli,
    doing,
    grade,
    write,
)

ACCENTED = "# Écrit par Zoë\nNAME = 'Zoë'\n" + doing("assert NAME == 'Zo\\xeb'")
HELPED = "from helper import search\ndef find(b, w):\n    return search(b, w)\n"
WORKING = {
    "flat": {"flat.py": RIGHT},
    "named": {"named/boggle.py": RIGHT, "named/old.py": CONSTANT},
    "renamed": {"renamed/hw/v2/mine.py": HELPED, "renamed/hw/v2/helper.py": SEARCH},
    "reexport": {"reexport/boggle.py": "from impl import *", "reexport/impl.py": RIGHT},
    "package": {"package/a.py": HELPED.replace("helper", "lib.h"), "package/lib/h.py": SEARCH},
    "relative": {"relative/p/a.py": HELPED.replace("helper", ".h"), "relative/p/h.py": SEARCH},
    "own_queue": {
        "own_queue/a.py": HELPED.replace("helper", "queue"),
        "own_queue/queue.py": SEARCH,
    },
    "shadows": {"shadows/boggle.py": RIGHT, "shadows/json.py": "1/0", "shadows/os.py": "1/0"},
    "random": {"random.py": "import random\n" + doing("random.random()")},
    "clutter": {
        "clutter/x.py": RIGHT,
        "clutter/__MACOSX/._x.py": b"\0\5",
        "clutter/.git/a.py": CONSTANT,
    },
    "bom": {"bom.py": ACCENTED.encode("utf-8-sig")},
    "crlf": {"crlf.py": ACCENTED.replace("\n", "\r\n")},
    "pasted": {"pasted.py": RIGHT.replace("  ", "\xa0 ")},
    "old_mac": {"old_mac.py": ACCENTED.replace("\n", "\r")},
    "latin": {"latin.py": ACCENTED.encode("latin-1")},
    "declared": {"declared.py": ("# coding: mac_roman\n" + ACCENTED).encode("mac_roman")},
    "utf16": {"utf16.py": ACCENTED.encode("utf-16")},
    "utf16be": {"utf16be.py": ACCENTED.encode("utf-16-be")},
    "future": {
        "future.py": "from __future__ import annotations\n"
        + RIGHT.replace("word):", "word: Nope):", 1)
    },
    "guarded": {"guarded.py": RIGHT + "if __name__ == '__main__':\n    1/0\n"},
    "doctests": {"doctests.py": RIGHT + "import doctest\ndoctest.testmod()\n"},
    "extra": {"extra.py": RIGHT.replace("word):", "word, debug=False):", 1)},
    "rewraps": {
        "rewraps.py": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
        + doing("print(1)")
    },
    "logs": {
        "logs.py": (
            "import logging\nlog = "
            "logging.getLogger('a')\nlog.addHandler(logging.StreamHandler())\n"
        )
        + doing("assert len(log.handlers) == 1")
    },
    "half_done": {
        "half_done.py": "marks = []\n" + doing("assert not marks") + "marks.append(1) or 1 / 0"
    },
    "closes": {"closes.py": "import sys\n" + doing("print(1)\nsys.stdout.close()")},
}
STRAY = {
    "asks": "word = input('Word? ')",
    "exits": "import sys; sys.exit(1)",
    "quits": "quit()",
    "dies": "import os; os._exit(0)",
    "fails": "print(find([], 'A'))",
    "loops": "while True: print(find([list('ABCDE')] * 5, 'AB'))",
    "stubborn": "while True:\n    try: input()\n    except: pass",
    "sleeps": "import time; time.sleep(1000)",
    "hoards": "hoard = bytearray(1 << 30)",
    "unused_import": "import not_a_package",
}
BROKEN = {
    "syntax": ("x = 1\ndef find(board, word)\n    pass", "syntax.py line 2: SyntaxError"),
    "print2": ("def find(b, w):\n    print 'hi'", "line 2: SyntaxError", "Python 2"),
    "except2": ("try: pass\nexcept KeyError, e: pass", "line 2", "Python 2"),
    "near": (RIGHT.replace("find", "find_from"), "the nearest is find_from, on line 1"),
    "upper": ("\n" + RIGHT.replace("find", "Find"), "the nearest is Find, on line 2"),
    "method": ("class B:\n    def find(self, b, w): pass", "on line 2 is inside B"),
    "signature": ("\n\ndef find(word): pass", "line 3: wrong signature: find(word)"),
    "rebound": (RIGHT + "find = True", f"line {LINE_AFTER}: find is a value of type bool"),
    "typing": ("def find(b: List, w): pass", "line 1: NameError: name 'List'"),
    "needs": ("import pandas\n" + doing("pandas.array([])"), "line 1", "pandas is not available"),
    "borrowed": ("from gettext import find\ndef fnid(b, w): pass", "the nearest is fnid"),
    "empty": ("", "has no function named find"),
    "binary": (b"\x7fELF\2\1\1\0" + bytes(range(1, 200)), "not a text file"),
    "nested": ("x = " + "(" * 5000 + ")" * 5000, "line 1"),
    "exhausts": ("x = " + "-" * 200_000 + "1", "too deeply nested"),
    "chain": ("x = " + "1+" * 300_000 + "1", "too deeply nested"),
}
COUNTERS = {
    "global": "calls = []\n" + doing("calls.append(1)\nassert len(calls) == 1"),
    "attribute": "class C: n = 0\n" + doing("C.n += 1\nassert C.n == 1"),
    "default": "def bump(seen=set()):\n    seen.add(len(seen))\n    return len(seen)\n"
    + doing("assert bump() == 1"),
}
SLOW_START = "import threading\nthreading.Event().wait(0.9)\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {name: text for folder in WORKING.values() for name, text in folder.items()}
    files |= {f"{name}.py": RIGHT + line for name, line in STRAY.items()}
    files |= {f"{name}.py": source for name, (source, *_) in BROKEN.items()}
    files |= {f"{name}.py": source for name, source in COUNTERS.items()}
    files |= {f"slow_{name}.py": SLOW_START + source for name, source in COUNTERS.items()}
    files |= {"two/a.py": RIGHT, "two/b.py": DIAGONALS, "early.py": "exit()\n" + RIGHT}
    files |= {"stub.py": RIGHT + "def find(board, word):\n    pass\n"}
    files |= {"bad_helper/boggle.py": HELPED, "bad_helper/helper.py": "\ndef search(:"}
    limits = "limits: {case_cpu_seconds: 0.6}"
    return grade(boggle(tmp_path_factory.mktemp("loading"), settings=limits), files)


@pytest.mark.parametrize("student", [*WORKING, "early"])
def test_it_loads(graded, student):
    assert graded[student]["score"] == "100", graded[student]["notes"]


def test_only_a_guessed_encoding_is_noted(graded):
    assert "Latin-1" in graded["latin"]["notes"]
    assert [graded.own_notes(s) for s in ("bom", "utf16", "declared", "doctests")] == [""] * 4


@pytest.mark.parametrize("student", STRAY)
def test_a_stray_statement_costs_nothing_and_is_noted(graded, student):
    assert graded[student]["score"] == "100"
    assert f"{student}.py line {LINE_AFTER}" in graded[student]["notes"]


def test_a_note_says_why_a_statement_was_skipped(graded):
    reasons = {"hoards": "ran out of memory", "loops": "did not finish", "dies": "exit code 0"}
    assert all(graded.own_notes(student).endswith(reason) for student, reason in reasons.items())


@pytest.mark.parametrize("student", BROKEN)
def test_a_load_error_states_its_cause(graded, student):
    if student in ("except2", "typing") and sys.version_info >= (3, 14):
        pytest.skip("this Python loads it")
    row = graded[student]
    assert (row["status"], row["score"]) == ("load_error", "0")
    assert all(part in row["notes"] for part in BROKEN[student][1:]), row["notes"]
    assert set(graded.failures(student).values()) == {"not_run"}


def test_a_helper_that_does_not_compile_is_named(graded):
    assert graded["bad_helper"]["status"] == "load_error"
    assert "helper.py line 2" in graded["bad_helper"]["notes"]


@pytest.mark.parametrize("student", [*COUNTERS, *(f"slow_{name}" for name in COUNTERS)])
def test_each_case_starts_from_a_fresh_module(graded, student):
    assert graded[student]["score"] == "100"


def test_the_summary_lists_missing_packages(graded):
    [line] = [line for line in graded.ran.out.splitlines() if "use `packages:`" in line]
    assert all(word in line for word in ("needs", "pandas", "unused_import", "not_a_package"))


def test_several_candidates_are_ambiguous(graded):
    assert (graded["two"]["status"], graded["two"]["score"]) == ("ambiguous", "")
    assert "a.py, b.py" in graded["two"]["notes"]


def test_a_second_definition_is_pointed_out(graded):
    assert graded["stub"]["score"] == "0"
    assert f"defines find on lines 1, {LINE_AFTER}" in graded["stub"]["notes"]


def test_one_file_is_a_class_of_one(exercise):
    assert grade(exercise, {"ada.py": RIGHT}, path="class/ada.py").scores() == {"ada": "100"}


@pytest.mark.parametrize(
    ("path", "said"), [("nowhere", "does not exist"), ("empty", "no submissions")]
)
def test_a_path_without_submissions_is_bad_input(exercise, path, said):
    write(exercise, {"empty/.DS_Store": ""})
    ran = cli(exercise, "grade", path)
    assert ran.code == 2 and said in ran.err
    assert not (exercise / "results").exists()
