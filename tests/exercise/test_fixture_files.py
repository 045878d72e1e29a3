"""Bad config and fixtures stop the run; files as people save them read like clean ones."""

import pytest

from tests.exercise.reading import only_fault
from tests.support import BOARD, HANDOUT, RIGHT, boggle, cli, grade, made, write

CASE = f"cases:\n  - board: {BOARD}\n    word: NOON\n"
SPACED = "".join(f"\n      {' '.join(row)}" for row in BOARD.split("/"))
BAD_FIXTURES = [
    (CASE + "    expectd: true\n", 4, "unknown key `expectd`. Did you mean `expected`?"),
    (CASE + "    word: NOPE\n", 4, "duplicate key `word`"),
    ("pionts: 3\n" + CASE, 1, "Did you mean `points`?"),
    ("points: lots\n" + CASE, 1, "must be a plain number"),
    ("points: -1\n" + CASE, 1, "at least 0"),
    ("orientations: some\n" + CASE, 1, "one of all, none"),
    (CASE.replace("/EDEAZ", ""), 2, "5x5, but this has 4 rows"),
    (CASE.replace("EDEAZ", "EDEAZZ"), 2, "row 5 has 6 letters"),
    (CASE.replace("EDEAZ", "EDEA3"), 2, "only letters"),
    (CASE.replace("NOON", ""), 3, "the word is empty"),
    (CASE.replace("NOON", "''"), 3, "the word is empty"),
    (CASE.replace("NOON", "NO ON"), 3, "one word"),
    (f"cases:\n  - board: {BOARD}\n", 2, "`word` is missing"),
    (CASE + "    why: a: b\n", 4, "not valid YAML"),
    (CASE + "    why: 'open\n", 4, "not valid YAML"),
    ("cases: 3\n", 1, "must be a list"),
    ("- a\n", 1, "key: value"),
    ("", 1, "no cases"),
    (CASE + "---\n" + CASE, 5, "second YAML document"),
    (CASE + f"    name: a\n  - {{name: a, board: {BOARD}, word: A}}\n", 5, "another case is named"),
    ("cases:\n  - call: find(open('x'), 'A')\n", 2, "must be literals"),
]
BAD_CONFIGS = [
    ("limit: 3\n", 4, "Did you mean `limits`?"),
    ("function: find\n", 4, "duplicate key"),
    ("limits:\n  cpu: 1\n", 5, "unknown key `cpu`"),
    ("limits:\n  memory_megabytes: 1\n", 5, "at least 64"),
    ("limits:\n  case_cpu_seconds: 60\n", 5, "Raise `submission_cpu_seconds`"),
    ("starter: nowhere.py\n", 4, "there is no file"),
    ("late:\n  due: 2026-03-02 23:59\n", 5, "a zone"),
    ("late:\n  due: 2026-03-02 23:59 Mars/Base\n", 5, "no time zone"),
    ("late:\n  due: 2026-02-30 23:59 UTC\n", 5, "no such date"),
]


def refusal(folder):
    write(folder, {"class/ada.py": RIGHT})
    ran = cli(folder, "grade", "class")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1), ran.err
    assert not (folder / "results").exists()
    return ran.err


@pytest.mark.parametrize(("text", "line", "words"), BAD_FIXTURES, ids=[w for *_, w in BAD_FIXTURES])
def test_a_bad_fixture_is_pointed_at(tmp_path, text, line, words):
    message = only_fault(boggle(tmp_path, {"g": text}))
    assert message.startswith(f"fixtures/g.yaml:{line}: ") and words in message


@pytest.mark.parametrize(("text", "line", "words"), BAD_CONFIGS, ids=[w for *_, w in BAD_CONFIGS])
def test_a_bad_config_is_pointed_at(tmp_path, text, line, words):
    message = only_fault(boggle(tmp_path, settings=text))
    assert message.startswith(f"config.yaml:{line}: ") and words in message


@pytest.mark.parametrize(
    ("fixture", "settings", "place", "words"),
    [
        (CASE + "    why: a: b\n", "", "fixtures/g.yaml:4", "not valid YAML"),
        (
            CASE + "    expected: false\n",
            "",
            "fixtures/g.yaml:4",
            "`expected` is False, but the reference returns True",
        ),
        (CASE, "limit: 3\n", "config.yaml:4", "Did you mean `limits`?"),
        (CASE, "packages: [not-installed]\n", "config.yaml:4", "pip install not-installed"),
        (CASE, "packages: [grader]\n", "config.yaml:4", "holds the answers"),
    ],
)
def test_a_fault_stops_the_command(tmp_path, fixture, settings, place, words):
    message = refusal(boggle(tmp_path, {"g": fixture}, settings))
    assert message.startswith(f"{place}: ") and words in message


def test_the_fixtures_folder_must_exist_and_hold_something(tmp_path):
    assert refusal(boggle(tmp_path, {})).startswith("config.yaml:3: there is no folder")
    (tmp_path / "fixtures").mkdir()
    assert refusal(tmp_path).startswith("config.yaml:3: the folder `fixtures` holds no fixtures")


@pytest.mark.parametrize(
    ("file", "text", "start"),
    [
        ("boggle.py", "def find(:", "reference/boggle.py:1: "),
        ("boggle.py", "def other(): pass", "reference/boggle.py:1: there is no `def find`"),
        ("boggle_hooks.py", "\n1 / 0", "reference/boggle_hooks.py:2: the hooks do not load"),
    ],
)
def test_broken_teachers_code_is_pointed_at(exercise, file, text, start):
    assert refusal(write(exercise, {f"reference/{file}": text})).startswith(start)


def test_every_way_to_type_a_board_reads_the_same(tmp_path):
    rows = BOARD.split("/")
    ways = [BOARD.lower(), f"|{SPACED}", f">{SPACED}", SPACED.lower(), " / ".join(rows), str(rows)]
    ways += [
        str([list(row) for row in rows]).replace("'", ""),
        "".join(f"\n      - {row}" for row in rows),
    ]
    cases = "".join(f"  - board: {way}\n    word: faded\n    expected: yes\n" for way in ways)
    out = cli(boggle(tmp_path, {"g": "cases:\n" + cases}), "fixtures", "check").out
    assert out.count("is a duplicate of case-1") == len(ways) - 1 and " 0 faults" in out


def test_words_that_yaml_would_convert_are_words(tmp_path):
    board = "NOFFZ/YESZZ/TRUEZ/NULLZ/ZZZZZ"
    words = ("NO", "ON", "YES", "OFF", "TRUE", "NULL", "null", "no")
    cases = "".join(f"  - {{board: {board}, word: {word}, expected: true}}\n" for word in words)
    graded = grade(boggle(tmp_path, {"g": "cases:\n" + cases}), {"ada.py": RIGHT})
    assert [row["actual"] for row in graded.cases("ada")] == ["True"] * len(words)


def test_files_as_people_save_them_read_like_clean_ones(tmp_path):
    clean = CASE + "    why: Zoë's case\n"
    saved = {
        "bom": clean.encode("utf-8-sig"),
        "crlf": clean.replace("\n", "\r\n"),
        "utf16": clean.encode("utf-16"),
        "windows": clean.encode("cp1252"),
        "tabs": clean.replace("  ", "\t").replace(": ", ":\t").replace("\n", "\t\n"),
        "nbsp": clean.replace("  ", "\xa0\xa0"),
        "markers": f"---\n{clean}...\n",
        "capitals": clean.replace("word", "Word").replace("cases", "Cases"),
    }
    boggle(tmp_path, {})
    write(
        tmp_path / "fixtures",
        {f"{name}.yaml": data for name, data in saved.items()} | {"._bom.yaml": b"\0"},
    )
    assert grade(tmp_path, {"ada.py": RIGHT})["ada"]["score"] == str(10 * len(saved))


def test_a_case_is_written_once_and_run_in_eight_orientations(tmp_path):
    graded = grade(boggle(tmp_path, {"g": "orientations: all\n" + HANDOUT}), {"ada.py": RIGHT})
    names = [row["case"] for row in graded.cases("ada")]
    assert len(set(names)) == 48 and names[:2] == ["NOON", "NOON/turned-90"]


@pytest.mark.parametrize("file", ["config.yaml", "fixtures/g.yaml"])
def test_a_path_from_the_home_of_an_unknown_user_is_a_missing_file(tmp_path, file):
    key = "starter" if file == "config.yaml" else "tests"
    with (made(tmp_path, "points: 1\n") / file).open("a") as stream:
        stream.write(f"{key}: ~nobody-at-all/mine.py\n")
    assert "there is no file `~nobody-at-all/mine.py`" in only_fault(tmp_path)
