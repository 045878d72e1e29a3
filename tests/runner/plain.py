"""Read an exercise of corpus/oracle, and find its verdicts with plain Python or pytest.

Nothing here imports the grader. Each run is a real process, in a new copy of the student's folder.
"""

import ast
import functools
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

import yaml

PROMPT = re.compile(r"[A-Z][\w ]*\? ")
"""The wording of a prompt is not graded, so the samples' prompts have a form that can be cut."""
SHOW_ANSWERS = """\
import ast, importlib, sys
names, answers = dict(vars(importlib.import_module(sys.argv[1]))), []
for node in ast.parse(sys.argv[2]).body:
    run = eval if isinstance(node, ast.Expr) else exec
    try:
        answers.append(run(ast.unparse(node), names))
    except Exception as error:
        answers.append(("raises", type(error).__name__))
print("\\n", answers, sep="", file=sys.__stdout__)
"""


@dataclass
class Sample:
    """One YAML file. corpus/README.md describes the keys."""

    file_name: str
    reference: str
    students: dict
    cases: dict = field(default_factory=dict)
    tests: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    config: dict = field(default_factory=dict)
    under_unittest: list = field(default_factory=list)
    known_differences: dict = field(default_factory=dict)

    def tree(self, work):
        """The files of a solution, which is given as one file's text or as a folder."""
        return {self.file_name: work} if isinstance(work, str) else work

    def entry(self, work):
        (name,) = (name for name in self.tree(work) if Path(name).name == self.file_name)
        return name

    def lay_out(self, work, folder):
        """Write a solution with the teacher's files, and return its main file."""
        for name, text in (self.tree(work) | self.files | self.tests).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        return folder / self.entry(work)


@functools.cache
def read(path):
    return Sample(**yaml.safe_load(path.read_text("utf-8")))


def python(folder, *arguments, stdin="", home):
    settings = {"HOME": str(home), "PYTHONUTF8": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "PYTHONHASHSEED": "0", "TMPDIR": str(home), **settings},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=100,
    )


def _lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _texts(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {p.relative_to(folder): _lines(p.read_text("utf-8", "replace")) for p in files}


@dataclass
class Seen:
    crashed: bool
    answer: object
    files: dict
    written: list

    def matches(self, wanted):
        same_files = all(self.files.get(name) == wanted.files[name] for name in wanted.written)
        return not self.crashed and self.answer == wanted.answer and same_files


def _run_case(sample, work, case):
    with tempfile.TemporaryDirectory() as home:
        entry = sample.lay_out(work, Path(home, "work"))
        before, code = _texts(entry.parent), case.get("call") or case.get("script")
        run = functools.partial(python, entry.parent, stdin=case.get("stdin", ""), home=home)
        if code:
            done = run("-c", SHOW_ANSWERS, entry.stem, code)
            answer = None if done.returncode else ast.literal_eval(done.stdout.splitlines()[-1])
        else:
            done = run(entry.name, *case.get("argv", ()))
            answer = _lines(PROMPT.sub("", done.stdout))
        after = _texts(entry.parent)
    written = [name for name in after if after[name] != before.get(name)]
    return Seen(done.returncode != 0, answer, after, written)


def _passing_under_unittest(sample, work, file):
    with tempfile.TemporaryDirectory() as home:
        sample.lay_out(work, Path(home, "work"))
        done = python(Path(home, "work"), "-m", "unittest", "-b", "-v", file, home=home)
    passing = re.findall(r"\.(\w+)\.(\w+)\) \.\.\. ok$", done.stderr, re.M)
    return {"::".join(names) for names in passing}


def _passing_tests(sample, work, file):
    """The ids of the tests that pass, without the file's name."""
    if file in sample.under_unittest:
        return _passing_under_unittest(sample, work, file)
    with tempfile.TemporaryDirectory() as home:
        folder, report = Path(home, "work"), Path(home, "report.xml")
        sample.lay_out(work, folder)
        options = ["--tb=no", "-p", "no:cacheprovider", f"--junitxml={report}"]
        options += [f"-p{name}" for name in sample.config.get("packages", ()) if "pytest_" in name]
        python(folder, "-m", "pytest", *options, file, home=home)
        tests = list(ElementTree.parse(report).iter("testcase"))
    module_depth = len(Path(file).parts)
    passing = (test for test in tests if len(test) == 0)  # A failure or a skip is a child.
    return {
        "::".join([*test.get("classname").split(".")[module_depth:], test.get("name")])
        for test in passing
    }


@functools.cache
def verdicts(path):
    """For each student, whether each (group, case) passes."""
    sample = read(path)
    found = {student: {} for student in sample.students}
    for name, case in sample.cases.items():
        wanted = _run_case(sample, sample.reference, case)
        assert not wanted.crashed, f"the reference fails {name}"
        for student, work in sample.students.items():
            found[student][name, name] = _run_case(sample, work, case).matches(wanted)
    for file in sample.tests:
        graded = _passing_tests(sample, sample.reference, file)
        assert graded, f"the reference passes nothing in {file}"
        for student, work in sample.students.items():
            passing = _passing_tests(sample, work, file)
            found[student] |= {(Path(file).stem, test): test in passing for test in graded}
    return found
