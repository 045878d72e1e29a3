"""The reference, and the hooks that only move boards about."""

from hypothesis import given
from hypothesis import strategies as st

from reference import boards, boggle
from tests.support import BOARD, cli

small_boards = st.lists(
    st.lists(st.sampled_from("ABC"), min_size=5, max_size=5), min_size=5, max_size=5
)
words = st.text("ABC", min_size=1, max_size=7)


def independent(board, word):
    """Breadth first, over bit masks of a flat board."""
    flat = [letter for row in board for letter in row]
    states = {(at, 1 << at) for at in range(25) if flat[at] == word[0]}
    for letter in word[1:]:
        states = {
            (to, used | 1 << to)
            for at, used in states
            for to in range(25)
            if abs(at // 5 - to // 5) + abs(at % 5 - to % 5) == 1
            and flat[to] == letter
            and not used >> to & 1
        }
    return bool(states)


@given(small_boards, words)
def test_reference_agrees_with_an_independent_search(board, word):
    assert boggle.find(board, word) is independent(board, word)


@given(small_boards, words)
def test_turning_a_board_keeps_the_answer(board, word):
    answers = {boggle.find(*turned) for turned in boards.orientations(board, word).values()}
    assert answers == {boggle.find(board, word)}


def test_there_are_eight_distinct_orientations():
    board = boards.parse("board", BOARD)
    turned = [each for each, _ in boards.orientations(board, "A").values()]
    assert len({boards.spell("board", each) for each in [board, *turned]}) == 8


def test_trace_shows_each_event_and_the_path(tmp_path):
    ran = cli(tmp_path, "trace", "zabzz/zzazz/zzzzz/zzzzz/zzzzz", "aba")
    assert ran.out.splitlines() == [
        "NO   (0, 0) Z  rest=ABA  seen={}",
        "OK   (0, 1) A  rest=ABA  seen={}",
        "  NO   (1, 1) Z  rest=BA  seen={(0, 1)}",
        "  NO   (0, 0) Z  rest=BA  seen={(0, 1)}",
        "  OK   (0, 2) B  rest=BA  seen={(0, 1)}",
        "    WIN  (1, 2) A  rest=A  seen={(0, 1), (0, 2)}",
        "",
        "Found ABA. Path: A (0, 1) -> B (0, 2) -> A (1, 2)",
    ]
    absent = cli(tmp_path, "trace", BOARD, "CANON").out
    assert "        SEEN (0, 3) N  rest=N" in absent
    assert absent.endswith("CANON is not on the board.\n")


def test_trace_watches_the_real_reference(exercise):
    path = exercise / "reference/boggle.py"
    path.write_text(path.read_text().replace("for y in range(5)", "for y in range(4, -1, -1)"))
    assert cli(exercise, "trace", BOARD, "NOON").out.startswith("NO   (4, 0) E")


def test_trace_rejects_a_bad_board(tmp_path):
    ran = cli(tmp_path, "trace", "ABC", "A")
    assert (ran.code, ran.out) == (2, "")
    assert "5x5" in ran.err
