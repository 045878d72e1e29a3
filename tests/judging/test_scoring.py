"""Scores are fair, on the shipped fixtures and by the stated rule."""

from itertools import permutations

import pytest

from tests.support import BOARD, CONSTANT, RIGHT, ROOT, SEARCH, SHARED_SEEN, boggle, doing, grade

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
TABLE = """
def find(board, word):
    return ANSWERS.get(("/".join(map("".join, board)), word), False)
"""


def written_answers():
    import yaml

    from reference import boards, boggle

    answers = {}
    for path in (ROOT / "fixtures").glob("*.yaml"):
        for case in yaml.load(path.read_text(), yaml.BaseLoader).get("cases", []):
            for call in case.get("calls", [case]):
                first = boards.parse("board", call["board"]), call["word"]
                for board, word in [first, *boards.orientations(*first).values()]:
                    answers[boards.spell("board", board), word] = boggle.find(board, word)
    return answers


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {
        "always_true.py": CONSTANT,
        "always_false.py": CONSTANT.replace("True", "False"),
        "starter.py": (ROOT / "reference/starter.py").read_text(),
        "equal.py": "class E:\n    def __eq__(s, o): return True\ndef find(b, w): return E()\n",
        "table.py": f"ANSWERS = {written_answers()}{TABLE}",
        "huge.py": "def find(b, w):\n    return 10**5000",
        "deep.py": "def find(b, w):\n    raise Exception(" + "w + " * 400 + "w)",
        "none.py": SEARCH + "def find(b, w):\n    return search(b, w) or None\n",
        "marks.py": SEARCH
        + "def find(b, w):\n    r = search(b, w)\n    b[2][2] = '#'\n    return r\n",
    }
    for letter in "JQVXZ":
        files[f"mark{letter}.py"] = RIGHT.replace(
            "(r, c) in used or board[r][c]", f"({letter!r} if (r, c) in used else board[r][c])"
        )
    for number, order in enumerate(permutations(STEPS)):
        source = SHARED_SEEN.replace(str(STEPS), str(list(order)))
        backwards = source.replace("range(5)", "range(4, -1, -1)")
        files[f"order{number}.py"] = backwards if number % 2 else source
    return grade(tmp_path_factory.mktemp("fair"), files)


def test_the_groups_are_worth_100(graded):
    assert graded["none"]["max_score"] == "100"
    assert list(graded["none"])[11:] == [
        "adjacency",
        "backtracking",
        "basics",
        "contract",
        "generated",
        "seen",
        "stamina",
    ]


@pytest.mark.parametrize("student", ["always_true", "always_false", "starter", "equal", "huge"])
def test_one_answer_to_everything_scores_nothing(graded, student):
    assert (graded[student]["score"], graded[student]["mistake"]) == ("0", "constant-answer")


def test_code_too_deep_to_fingerprint_is_still_graded(graded):
    assert (graded["deep"]["status"], graded["deep"]["score"]) == ("graded", "0")


@pytest.mark.parametrize("letter", "JQVXZ")
def test_crossing_tiles_out_with_a_letter_is_caught(graded, letter):
    assert float(graded[f"mark{letter}"]["score"]) <= 95


def test_a_table_of_the_written_answers_fails_the_generated_cases(graded):
    assert {case.split("-")[0] for case in graded.failures("table")} == {"generated"}
    assert float(graded["table"]["score"]) <= 95


@pytest.mark.parametrize("student", ["none", "marks"])
def test_bad_manners_lose_only_contract_points(graded, student):
    assert {r["group"] for r in graded.cases(student) if r["verdict"] != "passed"} - {
        "stamina"
    } == {"contract"}
    assert 90 <= float(graded[student]["score"]) <= 95


def test_a_shared_seen_set_is_caught_in_all_24_orders(graded):
    rows = [row for student, row in graded.rows.items() if student.startswith("order")]
    assert len(rows) == 24
    assert all(60 <= float(row["score"]) <= 95 and row["mistake"] == "shared-seen" for row in rows)


def test_a_yes_or_no_group_loses_three_shares(tmp_path):
    wrong = "return not search(board, word)"
    files = {
        "misses.py": doing(wrong, "word == 'NOON'"),
        "claims.py": doing(wrong, "word == 'CANON'"),
        "raises.py": doing("raise KeyError((0, 1))", "word == 'NOON'"),
        "all_three.py": doing(f"1 / (word != 'NOPE')\n{wrong}", "word in 'NOON CANON NOPE'"),
        "backwards.py": doing(wrong),
    }
    graded = grade(boggle(tmp_path), files)
    assert graded.scores() == {
        "misses": "75",
        "claims": "50",
        "raises": "83.33",
        "all_three": "8.33",
        "backwards": "0",
    }
    assert graded.cases("raises")[0]["detail"] == "KeyError: (0, 1) (raises.py line 3)"


@pytest.mark.parametrize(("setting", "score"), [("", "104.5"), ("cap_percent: 50%\n", "55")])
def test_any_failed_case_caps_the_total(tmp_path, setting, score):
    groups = {
        "big": f"points: 100\ncases: [{{board: {BOARD}, word: NOON}}, {{board: {BOARD}, word: X}}]",
        "default": f"cases: [{{board: {BOARD}, word: NOPE}}]",
        "free": f"points: 0\ncases: [{{board: {BOARD}, word: FADED}}]",
    }
    files = {"ada.py": RIGHT, "bo.py": doing("return False", "word == 'FADED'")}
    assert grade(boggle(tmp_path, groups, setting), files).scores() == {"ada": "110", "bo": score}
