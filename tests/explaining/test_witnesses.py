"""A name, and a red step in a drawing, appear only when the student's code was seen to earn it."""

import re

import pytest

from reference import boards, drawing
from tests.support import ROOT, SHARED_SEEN, boggle, grade, made, write

SEARCH = """
def find(board, word):
    def go(y, x, rest, seen):
        if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in seen or board[y][x] != rest[0]:
            return False
        near = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
        return len(rest) == 1 or any(go(b, a, rest[1:], seen | {(y, x)}) for b, a in near)
    return any(go(y, x, word, set()) for y in range(5) for x in range(5))
"""
NEAR = "[(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]"
ALL = "[(b, a) for b in range(5) for a in range(5)"


def keyed(key):
    return SEARCH.replace("(y, x) in seen", f"{key} in seen").replace("{(y, x)}", f"{{{key}}}")


UNKNOWN = {
    "swapped_in_the_call": SEARCH.replace("go(b, a,", "go(a, b,"),
    "swapped_in_one_step": SEARCH.replace("(y, x + 1)", "(x, y + 1)"),
    "anywhere": SEARCH.replace(NEAR, ALL + "]"),
    "whole_row_and_column": SEARCH.replace(NEAR, ALL + " if b == y or a == x]"),
    "either_axis_close": SEARCH.replace(NEAR, ALL + " if abs(b - y) == 1 or abs(a - x) == 1]"),
    "signed_distance": SEARCH.replace(NEAR, ALL + " if abs(b - y + a - x) == 1]"),
    "two_steps": SEARCH.replace(NEAR, ALL + " if abs(b - y) + abs(a - x) <= 2]"),
    "long_step": SEARCH.replace("(y + 1, x)", "(y + 2, x)"),
    "key_is_a_sum": keyed("y + x"),
    "key_is_a_product": keyed("y * x"),
    "key_is_a_row": keyed("y"),
    "key_with_short_rows": keyed("y * 4 + x"),
    "key_is_a_set": keyed("frozenset((y, x))"),
    "marks_swapped": SEARCH.replace("{(y, x)}", "{(x, y)}"),
    "wins_on_the_last_letter": SEARCH.replace("len(rest) == 1", "rest[0] == word[-1]"),
    "stops_two_short": SEARCH.replace("len(rest) == 1", "len(rest) <= 3"),
    "skips_a_letter": SEARCH.replace("rest[1:]", "rest[2:] or rest[1:]"),
    "removes_every_copy": SEARCH.replace("rest[1:]", "rest.replace(rest[0], '') or rest[1:]"),
    "starts_on_the_diagonal": SEARCH.replace(
        "y in range(5) for x in range(5)", "y in range(5) for x in [y]"
    ),
    "starts_in_a_triangle": SEARCH.replace("for x in range(5)", "for x in range(y, 5)"),
    "needs_every_neighbour": SEARCH.replace("or any(", "or all("),
    "just_one_path": SEARCH.replace("or any(", "or 1 == sum("),
    "short_words_only": SEARCH.replace("return any(", "return len(word) < 6 and any("),
    "last_start_only": SEARCH.replace(
        "any(go(y, x, word, set()) for y in range(5) for x in range(5))",
        f"any(go(y, x, word, set()) for y, x in {ALL} if board[b][a] == word[0]][-1:])",
    ),
}
OTHERS = {
    "one_diagonal": (
        ROOT / "corpus/tuning/wrong/diagonals/hand_typed_neighbour_table.py"
    ).read_text(),
    "flat": SEARCH.replace(NEAR, "[divmod(y * 5 + x + d, 5) for d in (-5, 5, -1, 1)]"),
    "also_raises": SHARED_SEEN.replace("    return any(", "    word[1]\n    return any("),
    "quoted": SEARCH.replace("return any(", "return str(any(").rstrip() + ")\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {f"{name}.py": source for name, source in (UNKNOWN | OTHERS).items()}
    return grade(tmp_path_factory.mktemp("slips"), files)


def test_slips_outside_the_catalogue_get_no_name_and_no_red_step(graded):
    assert all(graded[name]["score"] != "100" for name in UNKNOWN)
    assert {name: graded[name]["mistake"] for name in UNKNOWN if graded[name]["mistake"]} == {}
    assert [name for name in UNKNOWN if drawing.RED in graded.page(name)] == []


def test_the_one_bad_step_in_a_table_is_the_one_drawn(graded):
    assert graded["one_diagonal"]["mistake"] == "diagonals"
    assert "find(ZZZZZ/ZZZZZ/ZZZZZ/ZZZAZ/ZZBZZ, AB) gave True" in graded["one_diagonal"]["notes"]
    page = graded.page("one_diagonal")
    assert "is diagonal" in page and "The empty tiles hold Z" in page


def test_a_flat_board_is_shown_wrapping_onto_the_next_row(graded):
    assert graded["flat"]["mistake"] == "wraps-around"
    board = re.search(r"find\((\S+), AB\) gave True", graded["flat"]["notes"])[1].replace("/", "")
    assert abs(board.index("A") - board.index("B")) == board.count("A") == board.count("B") == 1
    assert "wraps round the edge" in graded.page("flat")


def test_no_step_is_drawn_where_several_could_explain_the_answer():
    board = boards.parse("board", "ZAZAZ/BZBZB/ZAZAZ/BZBZB/ZAZAZ")
    assert drawing.RED not in drawing.draw_html(board, "AB", said=True, mistakes=["diagonals"])


def test_a_named_mistake_has_its_own_case_beside_an_unrelated_error(graded):
    page = graded.page("also_raises")
    assert graded["also_raises"]["mistake"] == "shared-seen"
    assert "IndexError" in page and "other-way-round" in page


def test_answers_in_quotes_are_explained(graded):
    row = graded["quoted"]
    assert (row["score"], row["mistake"]) == ("0", "not-a-bool")
    assert "counts every one of them as true" in row["notes"] and "'False'" in row["notes"]
    assert "gave the same answer" not in graded.page("quoted")


def test_a_probe_that_is_also_a_hidden_case_is_not_shown(tmp_path):
    secret = "ZZZZZ/ZZZZZ/ZZZZZ/ZZZAZ/ZZBZZ"
    groups = {
        "open": "cases:\n- {board: ZAZAZ/BZBZB/ZAZAZ/BZBZB/ZAZAZ, word: AB}\n"
        "- {board: ABZZZ/ZZZZZ/ZZZZZ/ZZZZZ/ZZZZZ, word: AB}\n"
        "- {board: ABZZZ/ZZZZZ/ZZZZZ/ZZZZZ/ZZZZZ, word: AC}\n",
        "other": "hidden: true\ncases:\n- {board: ZZZZZ/ZZZZZ/ZZZZZ/ZZZCZ/ZZDZZ, word: CD}\n",
    }
    boggle(tmp_path, groups, "mistakes: reference/mistakes\n")
    graded = grade(tmp_path, {"ada.py": OTHERS["one_diagonal"]})
    assert secret in graded.page("ada")
    hidden = f"hidden: true\ncases:\n- {{board: {secret}, word: AB}}\n"
    write(tmp_path, {"fixtures/secret.yaml": hidden})
    graded = grade(tmp_path)
    assert graded["ada"]["mistake"] == "diagonals"
    assert secret not in graded.page("ada")


def test_a_mistake_without_a_hook_must_agree_on_new_inputs(tmp_path):
    cases = "cases:\n" + "".join(f"- call: f({n})\n" for n in (-3, 0, 2, 7))
    made(tmp_path, cases, "def f(x):\n    return abs(x)\n", "mistakes: mistakes\n")
    write(tmp_path, {"mistakes/sign.py": '"""The sign stays."""\ndef f(x):\n    return x\n'})
    files = {
        "ada.py": "def f(n):\n    return +n\n",
        "bo.py": "def f(n):\n    return n if n % 3 == 0 else abs(n)\n",
    }
    assert [row["mistake"] for row in grade(tmp_path, files).rows.values()] == ["sign", ""]


def test_wrong_answers_in_each_group_get_a_case(tmp_path):
    groups = {"small": "cases:\n- call: f(1)\n- call: f(2)\n", "large": "cases:\n- call: f(700)\n"}
    page = grade(made(tmp_path, groups), {"ada.py": "def f(x):\n    return -x\n"}).page("ada")
    assert "f(1)" in page and "f(700)" in page and "f(2)" not in page
