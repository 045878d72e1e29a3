"""A term's work, in the default sandbox. The scores are the same on every system."""

import json
import subprocess
import sys

import pytest

from tests.support import ROOT, Graded, cli, grade, made, table, write

EXAMPLES = ROOT / "examples"
STARTS = {
    "bank": ["--reference", EXAMPLES / "bank/bank.py"],
    "stock": [
        *("--reference", EXAMPLES / "stock/solution.py"),
        *("--tests", EXAMPLES / "stock/test_stock.py"),
    ],
    "change": ["--reference", EXAMPLES / "change/change.py"],
}
PERCENTS = {
    "bank": {"ada": "100", "bo": "88.89", "chidi": "66.67", "dara": "77.78"},
    "stock": {"ada": "100", "bo": "80", "chidi": "40"},
    "change": {"ada": "100", "bo": "66.67", "chidi": "66.67"},
}

DIARY = """\
import os
os.makedirs("old", exist_ok=True)
with open("diary.txt", "a+") as file:
    file.seek(0)
    before = file.read()
    file.write(input("Entry? ") + "\\n")
with open("old/diary.txt", "w") as file:
    file.write(before)
print(len(before.splitlines()), "before, beside", sorted(n for n in os.listdir() if ".py" not in n))
"""
DIARY_CASES = """\
checks: [output, files]
cases:
  - {name: first, stdin: "Café"}
  - {name: second, stdin: "Rain"}
  - {name: searched, stdin: "Sun", matches: '^2 before'}
"""
WRITERS = {
    "ada.py": DIARY,
    "crlf.py": DIARY.replace("\n", "\r\n"),
    "descriptors.py": DIARY.replace('input("Entry? ")', "open(0).read().strip()").replace(
        "print(", "import sys; sys.stdout = open(1, 'w'); print("
    ),
    "left_open.py": f"{DIARY}log = open('log', 'w')\nlog.write('done')\n",
    "odd_names.py": f"{DIARY}for name in 'notes.', 'x' * 240: open(name, 'w').close()\n",
    "overwrites.py": DIARY.replace('"a+"', '"w+"'),
    "hangs.py": f"{DIARY}while 'Rain' in open('diary.txt').read():\n    while True: pass\n",
    "fills.py": f"{DIARY}if 'Rain' in open('diary.txt').read():\n"
    "    big = open('big', 'wb')\n"
    "    for _ in range(30): big.write(bytes(1_000_000))\n"
    "    while True: pass\n",
    "removes_open.py": f"{DIARY}spare = open('spare', 'w')\nos.remove('spare')\n",
}


def run(folder, *arguments):
    ran = cli(folder, *arguments)
    assert ran.code == 0, ran.err
    return ran


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Frühjahr 2027")
    graded = {}
    for name, options in STARTS.items():
        run(folder, "init", name, *options)
        if name == "change":
            with open(folder / "change/config.yaml", "a") as config:
                config.write("compare: {ignore_case: true, ignore_spacing: true}\n")
            for typed in (r"35\n25\n10", r"20\n25", r"5\n3\n5"):
                run(folder / name, "fixtures", "add", "--group", "examples", "--stdin", typed)
        ran = run(folder / name, "grade", EXAMPLES / name / "class", "--no-fixes")
        graded[name] = Graded(ran, folder / name / "results")
    return folder, graded


@pytest.mark.parametrize("name", STARTS)
def test_each_example_is_started_and_graded_in_a_sandbox(term, name):
    graded = term[1][name]
    assert {student: row["percent"] for student, row in graded.rows.items()} == PERCENTS[name]
    assert json.loads((graded.folder / "run.json").read_bytes())["protections"]["confined"]


def test_the_term_is_exported(term):
    folder, graded = term
    run(folder, "export", *(each.folder for each in graded.values()), "--output", "term.csv")
    totals = {row["student"]: row["total"] for row in table(folder / "term.csv")}
    assert totals == {"ada": "50", "bo": "41.33", "chidi": "30.67", "dara": "23.33"}


@pytest.fixture(scope="module")
def diary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("diary")
    made(folder, DIARY_CASES, DIARY)
    config = "reference: solution.py\nfixtures: fixtures\nfiles: [diary.txt]\n"
    limits = "limits: {case_cpu_seconds: 0.3}\n"
    write(folder, {"config.yaml": config + limits, "diary.txt": "Monday\r\nTuesday\r\n"})
    return grade(folder, WRITERS)


def test_a_program_that_writes_files_is_graded_as_it_runs(diary):
    for student in ("ada", "crlf", "descriptors", "left_open", "odd_names"):
        assert diary[student]["percent"] == "100", diary[student]
    assert diary["overwrites"]["percent"] == "0"


def test_a_hang_or_a_full_folder_costs_only_its_case(diary):
    assert diary.failures("hangs") == {"second": "timeout"}
    assert diary.failures("fills") == {"second": "crashed"}


def test_removing_an_open_file_costs_no_marks(diary):
    row = diary["removes_open"]
    if sys.platform == "win32":
        assert row["score"] == "" and "rename an open file on Windows" in row["notes"]
    else:
        assert row["percent"] == "100"


@pytest.mark.skipif(sys.platform == "linux", reason="test_kit.py covers Linux")
def test_the_students_checker_agrees(diary):
    folder = diary.folder.parent
    run(folder, "pack", "students", "--output", "kit")
    for student, code in (("descriptors", 0), ("overwrites", 1)):
        write(folder / "kit", {"solution.py": WRITERS[f"{student}.py"]})
        done = subprocess.run([sys.executable, folder / "kit/check.py"], capture_output=True)
        assert (done.returncode, done.stderr) == (code, b""), done.stdout
