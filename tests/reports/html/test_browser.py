"""The pages, in headless Chromium."""

import re
from itertools import pairwise
from urllib.request import urlopen

import pytest

from tests.reports import forms
from tests.support import DIAGONALS, RIGHT, ROOT, SHARED_SEEN, boggle, doing, grade, write

MARKUP = "<img src=x onerror=alert(1)></pre></script><b id=planted>"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = boggle(tmp_path_factory.mktemp("pages"), settings="mistakes: reference/mistakes")
    write(folder, {"roster.csv": f"id,name\nada,Ada\nbo #1?,Bo\ncy,{MARKUP}\ndi,Di\neve,Eve"})
    files = {
        "ada.py": RIGHT,
        "bo #1?.py": DIAGONALS,
        "cy.py": doing(f"print({MARKUP!r})\nraise ValueError({MARKUP!r})", "word == 'NOON'"),
        "eve.py": "def find(:",
    }
    return grade(folder, files, "--roster", "roster.csv").folder


def column(page, index):
    return page.locator(f"#students tbody tr:visible td:nth-child({index})").all_inner_texts()


def test_the_table_sorts_and_filters(page, results):
    page.goto((results / "report.html").as_uri())
    page.get_by_role("button", name="Score").click()
    assert column(page, 4) == ["0", "50", "83.33", "100", ""]
    page.get_by_role("button", name="Score").press("Enter")
    assert column(page, 4) == ["100", "83.33", "50", "0", ""]
    page.select_option("[name=mistake]", label="diagonals (1)")
    assert column(page, 1) == ["Bo bo #1?"]
    assert page.inner_text("#shown") == "1 of 5 shown: mistake diagonals"


def test_what_needs_the_teacher_comes_first(page, results):
    page.goto((results / "report.html").as_uri())
    headings = [text.split(" (")[0] for text in page.locator("h2").all_inner_texts()]
    assert headings == ["Needs your eye", "Scores", "Mistakes", "Hardest cases", "All students"]
    assert page.locator(".look h3").all_inner_texts() == [
        "Handed in nothing (1)",
        "Load errors (1)",
    ]
    assert page.locator(".histogram b").all_inner_texts() == list("10000100101")
    assert page.locator(".card", has_text="diagonals").locator("svg").is_visible()


def test_every_link_opens_and_markup_stays_text(page, results):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((results / "report.html").as_uri())
    links = page.eval_on_selector_all("#students a", "links => links.map(a => a.href)")
    assert len(links) == 5
    links += [link.replace("/sources/", "/feedback/") for link in links]
    shown = {}
    for link in [page.url, *links]:
        page.goto(link)
        assert page.locator("img, #planted").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        shown["/".join(link.split("/")[-2:])] = page.inner_text("main").count(MARKUP)
    # The name, the exception, the line that raised it, and what was printed.
    assert shown["feedback/cy.html"] == 4
    # Those four, two lines of the code, and the row of the failed case.
    assert shown["sources/cy.html"] == 7


def test_dialogues_stand_side_by_side_with_a_mark_and_stay_text(page, tmp_path):
    pages = forms.graded(tmp_path, "nbsp", "markup").folder / "feedback"
    page.goto((pages / "nbsp.html").as_uri())
    expected, yours = (each.bounding_box() for each in page.locator(".screen").all())
    assert expected["y"] == yours["y"] and expected["x"] < yours["x"]
    assert page.locator("mark").all_inner_texts() == ["·", "<no-break space>"]
    assert page.locator(".screen kbd").all_inner_texts() == ["Ada", "21"] * 2
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((pages / "markup.html").as_uri())
    assert page.locator("img, #planted").count() == 0
    assert forms.MARKUP in page.locator(".differs").last.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.slow
@pytest.mark.thorough
def test_a_report_of_5000_students_sorts_and_filters(page, exercise):
    write(exercise, {"roster.csv": "id\nada\n" + "\n".join(f"s{number}" for number in range(4999))})
    page.goto(
        (
            grade(exercise, {"ada.py": RIGHT}, "--roster", "roster.csv").folder / "report.html"
        ).as_uri()
    )
    page.click("#students th button")
    page.fill("[name=search]", "s499")
    assert (
        column(page, 1)[:2] == ["s4998", "s4997"]
        and page.inner_text("#shown") == "10 of 5000 shown: “s499”"
    )


TEXTS = """() => {
  const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    if (!node.data.trim() || parent.closest('svg')) continue;
    let behind = parent;
    while (getComputedStyle(behind).backgroundColor == 'rgba(0, 0, 0, 0)')
      behind = behind.parentElement;
    const broken = [...node.data.matchAll(/[A-Za-z]+/g)].filter(word => {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      return new Set([...range.getClientRects()].map(box => box.top)).size > 1;
    });
    texts.push({
      text: node.data,
      ink: getComputedStyle(parent).color,
      paper: getComputedStyle(behind).backgroundColor,
      visible: parent.checkVisibility(),
      broken: broken.map(word => word[0]),
    });
  }
  return texts;
}"""
CUT = """() => [...document.querySelectorAll('html, pre, .trace')]
  .filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML.slice(0, 80))"""


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(text):
    darker, lighter = sorted(map(luminance, (text["ink"], text["paper"])))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    """Pages that between them have every part."""
    names = ("backtracking", "contract")
    groups = {name: (ROOT / f"fixtures/{name}.yaml").read_text() for name in names}
    settings = "mistakes: reference/mistakes\nshow_fixes: true\n"
    folder = boggle(tmp_path_factory.mktemp("students"), groups, settings)
    files = {
        "ada.py": RIGHT,
        "bo.py": SHARED_SEEN,
        "cy.py": doing("print('a long line ' * 20, *range(60), sep='\\n')\nreturn board[9]"),
        "di.py": "def find(board, word)\n    return True",
    }
    several = forms.graded(tmp_path_factory.mktemp("forms"), "many")
    graded = grade(folder, files, fixes=True)
    assert "After the change" in graded.page("bo") and 'class="trace"' in graded.page("bo")
    folders = graded.folder, several.folder
    return [path.as_uri() for each in folders for path in sorted(each.glob("feedback/*"))]


def unfold(page):
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")


@pytest.mark.parametrize("pixels", [16, 32])
def test_a_page_follows_the_text_size_and_fits_a_phone(page, students, pixels):
    page.set_viewport_size({"width": 320, "height": 700})
    sizes = {"standard": pixels, "fixed": pixels}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})
    for link in students:
        page.goto(link)
        unfold(page)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{pixels}px"
        assert page.evaluate(CUT) == []
        assert [word for text in page.evaluate(TEXTS) for word in text["broken"]] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_both_colour_schemes(page, students, results, scheme):
    page.emulate_media(color_scheme=scheme)
    teachers = [link.replace("/feedback/", "/sources/") for link in students]
    for link in [*students, *teachers, (results / "report.html").as_uri()]:
        page.goto(link)
        unfold(page)
        texts = page.evaluate(TEXTS)
        assert (luminance(texts[0]["paper"]) < 0.1) == (scheme == "dark")
        assert [text for text in texts if contrast(text) < 4.5] == []


def test_a_page_prints_with_nothing_folded_or_cut(page, students):
    page.emulate_media(media="print", color_scheme="dark")
    folded = 0
    for link in students:
        page.goto(link)
        folded += page.locator("details:not([open])").count()
        texts = page.evaluate(TEXTS)
        assert [text for text in texts if not text["visible"]] == []
        assert luminance(texts[0]["paper"]) == pytest.approx(1)
        assert page.evaluate(CUT) == [] and page.locator("script").count() == 0
        heights = "all => all.every(each => each.scrollHeight <= each.clientHeight)"
        assert page.eval_on_selector_all("pre", heights)
    assert folded


def test_a_copied_override_ends_its_line_so_that_another_can_follow(page, results):
    for student, clicked in (("ada", ".override"), ("eve", ".copy")):
        page.goto((results / "sources" / f"{student}.html").as_uri())
        page.locator(clicked).last.click()
        if clicked == ".copy":
            page.get_by_role("button", name="Copied").wait_for()
        else:
            page.keyboard.press("ControlOrMeta+C")
        page.set_content("<textarea></textarea>")
        page.focus("textarea")
        page.keyboard.press("ControlOrMeta+V")
        pasted = page.input_value("textarea")
        assert pasted.startswith(f"{student}:\n") and pasted.endswith("by hand\n")


def test_a_fix_is_linked_to_its_patch(page, students):
    page.goto(
        next(link for link in students if link.endswith("/bo.html")).replace(
            "feedback/", "sources/"
        )
    )
    link = page.get_by_role("link", name="The patch").evaluate("link => link.href")
    assert b"every case passes" in urlopen(link).read()


TIRED = (
    RIGHT.replace("def find", "def search")
    + """
calls = []
def find(board, word):
    calls.append(word)
    return len(calls) < 51 and search(board, word)
"""
)
PEOPLE = {
    "lovelace7": "Lovelace, Ada",
    "s20417": "Hopper, Grace",
    "jg": "García, José",
    "turing": "Turing, Alan",
    "away": "Noether, Emmy",
}


@pytest.fixture(scope="module")
def long_cases(tmp_path_factory):
    """A class that fails long cases, and whose errors hold their names."""
    groups = {
        name: (ROOT / f"fixtures/{name}.yaml").read_text() for name in ("contract", "stamina")
    }
    late = "late: {due: 2026-03-01 12:00 UTC, percent_per_day: 10}\n"
    folder = boggle(tmp_path_factory.mktemp("long"), groups, late)
    roster = "id,name\n" + "".join(f'{each},"{name}"\n' for each, name in PEOPLE.items())
    overrides = "turing: {submitted_at: 2026-03-02 09:00 UTC, reason: Sent by `scp`}\n"
    write(folder, {"roster.csv": roster, "overrides.yaml": overrides})
    files = {
        "lovelace7.py": TIRED,
        "turing.py": TIRED,
        "s20417/my (final) try.py": doing(
            r"raise KeyError('by GRACE_Hopper, S20417, AlanTuring', '\njose')"
        ),
        "jg.py": doing(
            "found = search(board, word)\nboard[4][3] = '#'\nreturn found", "word == 'A'"
        ),
        "stranger.py": "def find(:",
    }
    return grade(folder, files, "--roster", "roster.csv").folder


def test_a_long_case_shows_the_step_that_differs_and_folds_the_rest(page, long_cases):
    page.set_viewport_size({"width": 320, "height": 700})
    for folder in ("sources", "feedback"):
        page.goto((long_cases / folder / "turing.html").as_uri())
        assert page.evaluate("document.documentElement.scrollHeight") < 4000
    assert page.locator(".call").count() == 3
    assert "last call\nTrue\nYour function gave\nFalse" in page.inner_text(".case")
    page.get_by_text("48 earlier steps").click()
    assert page.locator(".case details .lines > *:visible").count() == 48
    page.goto((long_cases / "report.html").as_uri())
    card = page.locator("#hardest ~ .cards .card", has_text="six-dozen-calls").inner_text()
    assert "Expected: True\n\nThe commonest failure (2 students): False (call 51 of 72)" in card
    assert card.count("find(") == 3


def test_the_changed_item_of_a_long_value_is_marked(page, long_cases):
    page.goto((long_cases / "feedback" / "jg.html").as_uri())
    assert page.locator(".case").first.locator("mark").all_inner_texts() == ["#", "Z"]


# For each line of code: its indentation, and where each of its rows on the screen starts.
ROWS = """lines => lines.filter(line => line.textContent.trim()).map(line => {
  const node = line.firstChild, range = new Range(), starts = new Map();
  const indent = node.data.search(/\\S/);
  range.setStart(node, indent);
  range.setEnd(node, node.data.trimEnd().length);
  for (const box of range.getClientRects()) if (!starts.has(box.top)) starts.set(box.top, box.left);
  return [indent, ...starts.values()];
})"""


def test_code_keeps_its_indentation_and_its_words_on_a_phone(page, long_cases):
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto((long_cases / "sources" / "turing.html").as_uri())
    lines = sorted(page.eval_on_selector_all("main > .lines > *", ROWS))
    assert len({indent for indent, *_ in lines}) > 3 and any(line[2:] for line in lines)
    for (indent, start, *wrapped), (next_indent, next_start, *_) in pairwise(lines):
        assert all(row > start for row in wrapped)
        assert (next_start - start > 5) == (next_indent > indent)
    page.goto((long_cases / "report.html").as_uri())
    unfold(page)
    page.check("#hide-names")
    assert [word for text in page.evaluate(TEXTS) for word in text["broken"]] == []


def test_the_switch_hides_every_name_id_and_file_name(page, long_cases):
    def shown():
        unfold(page)
        return set(re.findall(r"[^\W_]+", page.inner_text("body").lower()))

    private = {*PEOPLE, *re.findall(r"\w+", " ".join(PEOPLE.values()).lower()), "njose", "final"}
    page.goto((long_cases / "report.html").as_uri())
    before = shown()
    page.get_by_role("switch", name="Hide names").check()
    assert private <= before and private & shown() == set()
    page.reload()
    assert private & shown() == set()
    assert r"('by •••_•••, •••, •••', '\•••') (••• line" in page.inner_text("body")
    page.get_by_role("switch", name="Hide names").uncheck()
    assert shown() == before


def test_late_work_and_doubts_can_be_picked_out(page, long_cases):
    page.goto((long_cases / "report.html").as_uri())
    assert "Lovelace, Ada; Turing, Alan" in page.inner_text(".cards")
    page.get_by_label("Late").check()
    page.reload()
    assert column(page, 1) == ["Turing, Alan turing"]
    assert page.locator("#students tr:visible code").all_inner_texts() == ["scp"]
    page.get_by_role("button", name="Show all").click()
    page.get_by_label("In doubt").check()
    assert column(page, 1) == ["stranger"]
    assert page.inner_text("#shown") == "1 of 6 shown: in doubt"
