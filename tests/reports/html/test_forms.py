"""How scripts, programs and assignments of several functions are shown."""

import html
import random
import re

import pytest

from grader.exercise.model import Comparison
from grader.judging.comparing.comparison import output_lines
from grader.judging.comparing.first_difference import first_difference
from grader.protocol.job import Observation
from grader.reports.views.student import screens
from tests.reports import forms
from tests.support import cli, grade, write


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return forms.graded(tmp_path_factory.mktemp("forms"))


def check(graded, student):
    return cli(graded.folder.parent, "check", f"class/{student}.py").out


def words(graded, student):
    return html.unescape(re.sub("<[^>]*>", "", graded.page(student).partition("<main>")[2]))


def detail(graded, student, group="program"):
    return next(row["detail"] for row in graded.cases(student) if row["group"] == group)


def test_each_failing_function_and_group_has_one_example(graded):
    subjects = re.findall("<h2>A case that fails: (.*)</h2>", graded.page("many"))
    assert subjects == ["ask", "jar", "squares", "program", "factor", "total", "table"]
    page = words(graded, "many")
    assert "total([1, 2], start=4)" in page and "start=5" not in page
    assert "factor(35) One right answer5" in " ".join(page.split())
    assert page.count("One right answer") == 1
    assert "factor(35) gave 6, one right answer is 5" in graded["many"]["notes"]


def test_a_script_is_shown_up_to_the_step_that_differs(graded):
    session = (
        ">>> jar = Jar()\n>>> for n in (1, 2):\n...     jar.put(n)\n"
        ">>> jar.level\n3\n>>> jar.put(7)\n"
    )
    page, printed = words(graded, "many"), check(graded, "many").replace("\n  ", "\n")
    assert session in page and f"{session}Expected: 10\nGot: 8\n" in printed
    assert detail(graded, "many", "jar") == "step 4 of 5, jar.put(7)"
    assert "put(1234)" not in page + printed
    assert ">>> jar = Jar()\n  Expected: no exception\n" in check(graded, "raises")


def test_long_answers_are_cut_round_the_difference(graded):
    page = words(graded, "many")
    assert "62001, 62500, 63001" in page and "62001, 62501, 63001" in page
    for name in ("feedback/many.html", "sources/many.html"):
        markup = (graded.folder / name).read_text("utf-8")
        assert "6250<mark>0</mark>" in markup and "6250<mark>1</mark>" in markup, name
    assert "(688 earlier lines)" in page and "row 699" in page and "row 600" not in page


def test_what_was_returned_is_shown_when_nothing_was_printed(graded):
    said = "table(900) gave 'row 0' (line 1 of the output is missing: it should be 'row 0')"
    assert said in graded["returns"]["notes"]
    assert "Your function gave'row 0'" in words(graded, "returns")


def test_a_missing_name_is_said_once(graded):
    for shown in (words(graded, "lacking"), check(graded, "lacking")):
        assert shown.count("named total") == shown.count("named Jar") == 1
        assert "A case that fails" not in shown and "hidden" not in shown


@pytest.mark.parametrize(
    ("student", "said", "marks"),
    [
        ("nbsp", "column 7 has a no-break space in place of a space", ["·", "<no-break space>"]),
        ("tab", "column 7 has a tab in place of a space", ["·", "<tab>"]),
        ("zero", "column 4 has a zero width space", ["<end of line>", "<zero width space>"]),
        ("echo", "line 2 of the output is missing: it should be '21'", ["21"]),
        ("short", "line 4 of the output is missing: it should be 'Bye'", ["Bye"]),
        ("blank", "line 3 of the output, an empty line, should not be there", ["<empty line>"]),
    ],
)
def test_the_first_difference_is_named_and_marked(graded, student, said, marks):
    assert said in detail(graded, student) and said in words(graded, student)
    found = re.findall("<mark>(.*?)</mark>", graded.page(student))
    assert list(map(html.unescape, found[-len(marks) :])) == marks


def test_the_terminal_shows_the_dialogue_as_typed(graded):
    printed = check(graded, "many")
    assert "  python bank.py -v 'two words'\n" in printed
    assert (
        "  Got on the screen:\n"
        "       | Name: Ada\n"
        "     1 | Hello Ada\n"
        "       | 21\n"
        "     2 | 21\n"
        "  >  3 | Total:··42\n"
        "                ^\n"
    ) in printed
    assert "\x1b" not in check(graded, "markup")


def test_the_mark_passes_over_what_is_ignored(graded):
    assert detail(graded, "shouts", "loose") == (
        "line 4 of the output is 'TOTAL  :   9', not 'Total: 8': column 12 has '9' in place of '8'"
    )


def test_asking_for_too_much_input_says_just_that(graded):
    page = words(graded, "greedy")
    assert "asked for more input than there is" in page and "Again?" in page
    assert "EOFError" not in page and "<mark>" not in graded.page("greedy")


def test_each_part_of_a_screen_is_shown_as_what_it_was(tmp_path):
    program = (
        "import sys\nprint(5)\ninput()\nprint('é? ', end='')\ninput()\n"
        "print('end', file=sys.stderr)\nsys.stderr.write('oops ')\nprint(%r)\n"
    )
    files = {
        "config.yaml": "reference: echo.py\nfixtures: fixtures\n",
        "echo.py": program % "end",
        "fixtures/program.yaml": "cases:\n  - stdin: [5, 6]\n",
    }
    page = grade(write(tmp_path, files), {"ada.py": program % "and"}).page("ada")
    assert re.findall('"gutter">(.*?)</span><samp>(.*)</samp>', page)[5:] == [
        ("1", '<span class="printed">5</span>'),
        ("", "<kbd>5</kbd>"),
        ("2", '<span class="printed">é? </span><kbd>6</kbd>'),
        ("", '<span class="prompt">end</span>'),
        (
            "2",
            '<span class="prompt">oops </span><span class="printed"></span><mark>a</mark>'
            '<span class="printed">nd</span>',
        ),
    ]


@pytest.mark.parametrize("roles", ["", "p", "?\n?", "tp" * 50])
def test_forged_roles_cannot_hide_the_difference(roles):
    seen = Observation(screen="one\ntwo\n", roles=roles, printed="one\ntwo\n")
    spot = first_difference("one\ntoo\n", seen.printed, Comparison()).seen
    _, marked = screens._pane_around(seen, spot, whole=False, absent="")
    assert [span.text for span in marked.spans] == ["t", "w", "o"]


def test_what_comes_before_the_mark_is_the_same_as_compared():
    chance = random.Random(1)
    for _ in range(2000):
        how = Comparison(ignore_case=chance.random() < 0.5, ignore_spacing=chance.random() < 0.5)
        start = "".join(chance.choices("aA1: \t\n", k=chance.randrange(8)))
        texts = [start + "".join(chance.choices("aA1: \t\n", k=3)) for _ in range(2)]
        found = first_difference(*texts, how)
        assert (found is None) == (output_lines(texts[0], how) == output_lines(texts[1], how))
        if found:
            before = [
                "\n".join([*text.split("\n")[: spot.line], spot.text[: spot.column]])
                for text, spot in zip(texts, (found.expected, found.seen), strict=True)
            ]
            assert output_lines(before[0], how) == output_lines(before[1], how), texts
            if found.kind == "line_differs":
                assert found.expected.character != found.seen.character, (texts, how)
