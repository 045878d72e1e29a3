"""Both sandboxes and the students' check.py give the verdicts that plain Python or pytest gives.

Each YAML file in corpus/oracle is an exercise with its invented class. No verdict is written down.
"""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml

from tests.runner import plain
from tests.sandboxes import in_both
from tests.support import ROOT, cli, grade, thorough, write

EXERCISES = sorted((ROOT / "corpus/oracle").glob("*.yaml"))
FEWEST_SOLUTIONS = 100
MOST_SHARE_HELD = {"linux": 0, "wasm": 0.15}
"""WebAssembly holds a grade back when code fails after asking for something that it lacks."""
CHECK_EACH = """\
import contextlib, io, json, os, sys
sys.path.insert(0, sys.argv[1])
from grader.pack.students.kit import checking
for folder, entry in json.load(sys.stdin):
    os.chdir(folder)
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
        code = checking.main(folder, sys.argv[1], [entry])
    print(json.dumps([code, out.getvalue()]))
"""
"""`python check.py ENTRY` in each folder. Unpacking the kit only once takes a third of the time."""
ALWAYS_IN_THE_KIT = ("functions", "function_input", "program_writing")
"""The kit starts a new Python for each case, so the other exercises are left to a thorough run."""


def make_exercise(folder, sample):
    """Each case is a group of its own, because check.py reports by group."""
    groups = {name: {"cases": [{"name": name, **case}]} for name, case in sample.cases.items()}
    groups |= {Path(file).stem: {"tests": file} for file in sample.tests}
    reference = f"reference/{sample.file_name}"
    config = {"reference": reference, "fixtures": "fixtures", "files": list(sample.files)}
    write(folder, {f"fixtures/{name}.yaml": yaml.dump(group) for name, group in groups.items()})
    write(folder, {"config.yaml": yaml.dump(config | sample.config), reference: sample.reference})
    write(folder, sample.files | sample.tests)


def passes(verdicts):
    return {case for case, passed in verdicts.items() if passed}


def assert_only_known(differences, sample, judge):
    """A known difference that has gone fails too, so that the list stays true."""
    listed = sample.known_differences
    known = listed.get("everywhere", {}) | listed.get(judge, {})
    unknown = [f"{name}: {what}" for name, what in differences.items() if name not in known]
    assert not unknown, "\n".join([f"{len(unknown)} of {len(sample.students)} differ", *unknown])
    assert differences.keys() == known.keys()


def test_there_are_enough_solutions():
    assert sum(len(plain.read(path).students) for path in EXERCISES) >= FEWEST_SOLUTIONS


@pytest.mark.parametrize("path", EXERCISES, ids=lambda path: path.stem)
@in_both
def test_grading_agrees_with_plain_python(tmp_path, path, sandbox):
    sample, wanted = plain.read(path), plain.verdicts(path)
    assert {all(verdicts.values()) for verdicts in wanted.values()} == {True, False}
    make_exercise(tmp_path, sample)
    for student, work in sample.students.items():
        write(tmp_path / "class" / student, sample.tree(work))
    graded = grade(tmp_path, None, "--sandbox", sandbox)

    held = {student: row["notes"] for student, row in graded.rows.items() if not row["score"]}
    differences = {}
    for student in sorted(sample.students.keys() - held.keys()):
        rows = graded.cases(student)
        seen = {(row["group"], row["case"]): row["verdict"] == "passed" for row in rows}
        if differing := passes(seen) ^ passes(wanted[student]):
            plainly = {key[1]: wanted[student].get(key) for key in sorted(differing)}
            differences[student] = f"plain Python says {plainly}; {graded.own_notes(student)}"
        else:
            assert (graded[student]["percent"] == "100") == all(wanted[student].values()), student
    assert_only_known(differences, sample, sandbox)
    assert len(held) <= MOST_SHARE_HELD[sandbox] * len(sample.students), held


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [path if path.stem in ALWAYS_IN_THE_KIT else thorough(path) for path in EXERCISES],
    ids=lambda path: path.stem,
)
def test_the_students_checker_agrees_with_plain_python(tmp_path, path):
    sample, wanted = plain.read(path), plain.verdicts(path)
    make_exercise(tmp_path, sample)
    packed = cli(tmp_path, "pack", "students", "--output", "kit")
    assert packed.code == 0, packed.err
    shutil.unpack_archive(tmp_path / "kit/check.data", tmp_path / "unpacked", "zip")
    runs = []
    for student, work in sample.students.items():
        folder = tmp_path / "class" / student
        shutil.copytree(tmp_path / "kit", folder, ignore=shutil.ignore_patterns(sample.file_name))
        sample.lay_out(work, folder)
        runs.append((str(folder), sample.entry(work)))
    command = ["-I", "-c", CHECK_EACH, tmp_path / "unpacked"]
    done = plain.python(tmp_path, *command, stdin=json.dumps(runs), home=tmp_path)
    assert done.returncode == 0, done.stderr

    differences = {}
    for student, line in zip(sample.students, done.stdout.splitlines(), strict=True):
        code, printed = json.loads(line)
        rows = re.findall(r"^  (\S+) +(\d+) of \d+ cases passed$", printed, re.M)
        seen = Counter({group: int(count) for group, count in rows})
        plainly = Counter(group for group, _ in passes(wanted[student]))
        wanted_code = 0 if all(wanted[student].values()) else 1
        if (seen, code) != (plainly, wanted_code):
            differences[student] = f"plain Python passes {dict(plainly)}; {printed!r}"
    assert_only_known(differences, sample, "check.py")
