"""`grader fixtures add`, `check`, `audit` and `suggest`."""

import shlex

import pytest

from grader.authoring.suggesting import fewest
from tests.support import (
    BOARD,
    DIAGONALS,
    HANDOUT,
    RIGHT,
    ROOT,
    SHARED_SEEN,
    boggle,
    cli,
    grade,
    snapshot,
)

CATALOGUE = "mistakes: reference/mistakes\n"
DETOUR = ["--board", "aaazz/cabzz/zzzzz/zzzzz/zzzzz", "--word", "aacab"]
FLOW = f"{{board: {BOARD}, word: NOON}}"
NEW = ["- board: AAAZZ/CABZZ/ZZZZZ/ZZZZZ/ZZZZZ", "  word: AACAB", "  expected: true"]


def added(indent):
    return "".join(f"{indent}{line}\n" for line in NEW)


def test_from_a_new_bug_to_a_regraded_class(tmp_path):
    boggle(tmp_path, settings=CATALOGUE)
    assert grade(tmp_path, {"ada.py": SHARED_SEEN})["ada"]["score"] == "100"
    ran = cli(
        tmp_path,
        "fixtures",
        "add",
        "--group",
        "new",
        *DETOUR,
        "--name",
        "detour",
        "--why",
        "It's: #1",
    )
    assert ran.code == 0 and "the reference gives True" in ran.out and "C3  A4  B5" in ran.out
    assert "Known mistakes that it catches: constant-answer, gives-up-early" in ran.out
    assert "shared-seen" in ran.out and "diagonals" not in ran.out
    graded = grade(tmp_path)
    assert graded["ada"]["max_score"] == "110" and "ada: 100 -> " in graded.ran.out
    assert "It&#39;s: #1" in graded.page("ada")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            f"# top\ncases:  # list\n  - {FLOW}  # one\n\n# tail\n",
            f"# top\ncases:  # list\n  - {FLOW}  # one\n{added('  ')}\n# tail\n",
        ),
        (
            f"cases:\n- {FLOW}\n\n# worth\npoints: 5\n",
            f"cases:\n- {FLOW}\n{added('')}\n# worth\npoints: 5\n",
        ),
        (f"cases:\n    - {FLOW}", f"cases:\n    - {FLOW}\n{added('    ')}"),
        (f"cases:\n  - {FLOW}\n...\n", f"cases:\n  - {FLOW}\n{added('  ')}...\n"),
        ("cases: []  # none\npoints: 5\n", f"cases:  # none\n{added('  ')}points: 5\n"),
        ("cases:\npoints: 5\n", f"cases:\n{added('  ')}points: 5\n"),
        ("generate: {count: 2}\n", f"generate: {{count: 2}}\ncases:\n{added('  ')}"),
        ("# Zoë\n", f"# Zoë\ncases:\n{added('  ')}"),
        (
            f"cases: [{FLOW}]\n",
            f"cases: [{FLOW}, "
            f"{{board: 'AAAZZ/CABZZ/ZZZZZ/ZZZZZ/ZZZZZ', word: AACAB, expected: true}}]\n",
        ),
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_add_keeps_comments_layout_and_encoding(tmp_path, before, after, encoding, end):
    boggle(tmp_path, {"g": before.replace("\n", end).encode(encoding)})
    assert cli(tmp_path, "fixtures", "add", "--group", "g", *DETOUR).err == ""
    assert (tmp_path / "fixtures/g.yaml").read_bytes() == after.replace("\n", end).encode(encoding)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            ["--group", "other", "--board", BOARD.lower(), "--word", "noon"],
            "handout.yaml:3: this is a duplicate",
        ),
        (["--group", "handout", "--name", "NOON", *DETOUR], "another case is named"),
        (["--group", "../up", *DETOUR], "cannot name a group"),
        (["--group", "g", "--board", "AB", "--word", "A"], "5x5"),
        (["--group", "g", "--board", BOARD], "`word` is missing"),
        (["--group", "g", *DETOUR, "--wrod", "A"], "--board VALUE --word VALUE"),
    ],
)
def test_add_refuses_and_changes_nothing(exercise, options, words):
    before = snapshot(exercise / "fixtures")
    ran = cli(exercise, "fixtures", "add", *options)
    assert ran.code == 2 and words in ran.err
    assert snapshot(exercise / "fixtures") == before


def test_add_leaves_the_built_in_exercise_alone(tmp_path):
    ran = cli(tmp_path, "fixtures", "add", "--group", "g", *DETOUR)
    assert ran.code == 2 and "grader init" in ran.err


def test_check_reports_every_fault_in_one_go(tmp_path):
    one = (
        f"pionts: 1\ncases:\n  - {{board: AB, word: ''}}\n  - "
        f"{{board: {BOARD}, word: NOON, expected: false}}\n"
    )
    ran = cli(boggle(tmp_path, {"a": one, "b": "cases: [", "c": HANDOUT}), "fixtures", "check")
    places = [line.split(": ")[0] for line in ran.out.splitlines() if line.startswith("fixtures/")]
    assert ran.code == 1
    assert sorted(places) == [
        f"fixtures/{p}" for p in ("a.yaml:1", "a.yaml:3", "a.yaml:3", "a.yaml:4", "b.yaml:1")
    ]


def test_check_warns_without_failing(tmp_path):
    slow = f"cases:\n  - {{board: {'/'.join(['AAAAA'] * 5)}, word: {'A' * 13}B}}\n"
    ran = cli(
        boggle(tmp_path, {"a": HANDOUT, "b": f"cases: [{FLOW}]", "c": slow}), "fixtures", "check"
    )
    assert ran.code == 0
    assert "fixtures/b.yaml:1: case-1 is a duplicate of NOON at fixtures/a.yaml:3" in ran.out
    assert "the answers in `b` are all alike (True)" in ran.out
    assert "fixtures/c.yaml:2: case-1 is slow for the reference" in ran.out


def test_the_shipped_fixtures_have_no_warnings():
    assert cli(ROOT, "fixtures", "check").out.endswith("100 points; 0 faults, 0 warnings\n")


@pytest.mark.slow
def test_audit_finds_what_the_handout_misses_and_its_advice_works(tmp_path):
    boggle(tmp_path, settings=CATALOGUE)
    path = tmp_path / "reference/boggle.py"
    path.write_text(
        path.read_text().replace("    rest = word[1:]\n", "    rest = word[1:]\n    spare = 0\n")
    )
    ran = cli(tmp_path, "fixtures", "audit", "--tries", 1000)
    caught, alike, missed = ran.out.replace("Wrong, and not caught", "No search told").split(
        "No search told"
    )
    assert ran.code == 1 and "  diagonals: handout\n" in caught and "without `spare = 0`" in alike
    assert all(f"  {name}\n" in missed for name in ("shared-seen", "state-kept", "board-modified"))
    advice = missed.partition("-> `seen |= {(y, x)}`\n")[2].splitlines()[1]
    assert "shared-seen" in cli(tmp_path, *shlex.split(advice)[1:]).out


@pytest.mark.slow
def test_suggest_exposes_a_shared_seen_set_that_passes_the_handout(exercise):
    again = SHARED_SEEN.replace("(0, 1), (1, 0)", "(1, 0), (0, 1)")
    files = {"ada.py": SHARED_SEEN, "al.py": again, "bo.py": RIGHT, "cy.py": DIAGONALS}
    assert grade(exercise, files).scores() == {"ada": "100", "al": "100", "bo": "100", "cy": "50"}
    before = snapshot(exercise / "fixtures")
    ran = cli(exercise, "fixtures", "suggest", "class", "--tries", 1500)
    assert ran.code == 0 and ran.out.count("Catches") == 1 and "Catches ada, al:" in ran.out
    assert snapshot(exercise / "fixtures") == before
    cli(exercise, "fixtures", "suggest", "class", "--tries", 1500, "--write")
    scores = grade(exercise).scores()
    assert scores["bo"] == "110" and max(float(scores["ada"]), float(scores["al"])) <= 104.5


def test_the_fewest_cases_beat_a_greedy_choice():
    assert fewest([{1, 2, 4, 5}, {1, 2, 3}, {4, 5, 6}, {1}]) == [1, 2]
    assert fewest([]) == []
