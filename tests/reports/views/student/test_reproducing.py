"""A student can see their failure again, and find the line."""

import html
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from grader.common import cells
from grader.judging.grades import Fix
from grader.reports.views.student import excerpts
from tests.reports import forms
from tests.support import RIGHT, ROOT, SHARED_SEEN, boggle, cli, doing, grade, made


def pasted(graded, student):
    """What each of a page's snippets prints at the end of the student's file."""
    source = (graded.folder.parent / f"class/{student}.py").read_text()
    source = source.partition("if __name__")[0]
    for snippet in re.findall(r'snippet">(.*?)</pre>', graded.page(student), re.DOTALL):
        command = [sys.executable, "-c", f"{source}\n{html.unescape(snippet)}"]
        done = subprocess.run(command, input="7\n", capture_output=True, text=True, timeout=60)
        yield done.stdout + done.stderr


def test_a_snippet_prints_the_failure(tmp_path):
    groups = {n: (ROOT / f"fixtures/{n}.yaml").read_text() for n in ("backtracking", "contract")}
    files = {
        "seen.py": SHARED_SEEN,
        "changes.py": doing("found = search(board, word)\nboard[0][0] = '*'\nreturn found"),
        "quotes.py": doing("return str(search(board, word))"),
        "global.py": "board = [['Q'] * 5] * 5\n" + RIGHT.replace("find(board", "find(grid"),
        "raises.py": doing("return board[9]"),
    }
    graded = grade(boggle(tmp_path, groups), files)
    first = {name: next(pasted(graded, name)) for name in graded.rows}
    assert first["seen"] == first["global"] == "False\n"
    assert "board afterwards: [['*', " in first["changes"]
    assert first["quotes"] == "'False'\n"
    assert "IndexError" in first["raises"]
    assert ">        return board[9]\n</span></pre>" in graded.page("raises")
    checked = cli(tmp_path, "check", "class/seen.py").out
    assert re.search(r"find with board: \w+/", checked) and "print(find(given_board, '" in checked
    assert not re.search(r"find\(\w+/", checked + graded.page("seen"))


def test_snippets_of_keywords_output_and_scripts_run(tmp_path):
    printed = list(pasted(forms.graded(tmp_path, "many"), "many"))
    assert {"-1\n", "How old? '7'\n"} <= set(printed)
    assert any(each.endswith("3\n8\n") for each in printed)
    assert any(each.endswith("row 899\n") for each in printed)
    assert not any("Traceback" in each for each in printed)


def test_notes_on_exceptions_and_printing_read_as_sentences(tmp_path):
    reference = "def f(x):\n    print(x)\n    if x != 1:\n        raise IndexError('no')\n"
    made(tmp_path, "checks: [output, message]\ncases:\n  - call: f(1e999)\n", reference)
    files = {"ada.py": reference.replace("'no'", "'nay'"), "bo.py": "def f(x):\n    print(x)\n"}
    graded = grade(tmp_path, files)
    assert "f(inf) raised IndexError (the exception's message" in graded["ada"]["notes"]
    assert r"f(inf) prints 'inf\n', expected it to raise IndexError" in graded["bo"]["notes"]
    assert list(pasted(graded, "bo")) == ["inf\n"]


def test_a_fix_in_a_notebook_is_marked_within_its_cell():
    text = cells.join("hw.ipynb", [(1, "import math"), (4, "def f(x):\n\treturn x - 1"), (5, "y")])
    fix = Fix("hw.py", (6,), text.replace("x - 1", "x + 1"), ("operator",), True)
    graded = SimpleNamespace(fix=fix, submission=SimpleNamespace(files={"hw.py": text.encode()}))
    excerpt = excerpts.of_fix(graded, with_change=False)
    assert excerpt.place == "hw.ipynb cell 4 line 2" and not excerpt.changed
    assert excerpt.lines == [
        excerpts.Line("1", "def f(x):"),
        excerpts.Line("2", "    return x - 1", marked=True),
    ]
    changed = excerpts.of_fix(graded, with_change=True).changed
    assert changed[-1] == excerpts.Line("2", "    return x + 1", marked=True)


@pytest.mark.parametrize("allowed", [False, True])
def test_the_change_is_given_only_where_the_config_allows(tmp_path, allowed):
    reference = "def f(x):\n    return x >= 10\n"
    cases = "cases:\n" + "".join(f"  - call: f({x})\n" for x in (9, 10, 11, 9.5))
    made(tmp_path, cases, reference, "show_fixes: true\n" if allowed else "")
    graded = grade(tmp_path, {"ada.py": reference.replace(">=", ">")}, fixes=True)
    page = html.unescape(graded.page("ada"))
    checked = cli(tmp_path, "check", "class/ada.py").out
    assert re.search(r'<mark data-line="2"[^>]*>    return x > 10\n<', page)
    assert ">   2 |     return x > 10" in checked
    assert (">= 10" in page, ">= 10" in checked) == (allowed, allowed)
    assert "What to try next" in page and "What to try next" in checked
