"""The pages, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.reports import forms
from tests.support import DIAGONALS, RIGHT, boggle, doing, grade, write

MARKUP = "<img src=x onerror=alert(1)></pre></script><b id=planted>"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser):
    """Fails the test on any console error, dialog, or request for anything but a page."""
    page, troubles = browser.new_page(), []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("dialog", troubles.append)
    page.on(
        "request",
        lambda r: (
            (r.url.startswith("file:") and r.is_navigation_request()) or troubles.append(r.url)
        ),
    )
    yield page
    page.close()
    assert troubles == []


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
    page.get_by_label("Filter students").fill("DIAGONALS graded")
    assert column(page, 1) == ["Bo bo #1?"] and page.inner_text("#shown") == "1 of 5 shown"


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
    assert len(links) == 9
    shown = {}
    for link in [page.url, *links]:
        page.goto(link)
        assert page.locator("img, #planted").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        shown["/".join(link.split("/")[-2:])] = page.inner_text("main").count(MARKUP)
    # The name, the exception, the line that raised it, and what was printed.
    assert (shown["feedback/cy.html"], shown["sources/cy.html"]) == (4, 3)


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
def test_a_report_of_5000_students_sorts_and_filters(page, exercise):
    write(exercise, {"roster.csv": "id\nada\n" + "\n".join(f"s{number}" for number in range(4999))})
    page.goto(
        (
            grade(exercise, {"ada.py": RIGHT}, "--roster", "roster.csv").folder / "report.html"
        ).as_uri()
    )
    page.click("#students th button")
    page.click("#students th button")
    page.fill("#filter", "s499")
    assert (
        column(page, 1)[:2] == ["s4998", "s4997"]
        and page.inner_text("#shown") == "10 of 5000 shown"
    )
