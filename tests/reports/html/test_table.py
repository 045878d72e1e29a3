"""The report of a class of 300, opened from a file: search, Back, reload and paper."""

import pytest
from playwright.sync_api import expect

from tests.reports import large_class
from tests.reports.large_class import LONG_LINE, STUDENTS, VIEW, sheets, squeezed

pytestmark = pytest.mark.slow


def names(page):
    return page.locator("#students tbody tr:visible td:first-child a").all_inner_texts()


def test_search_ignores_accents_case_and_word_order(page, large_results):
    page.goto((large_results / "report.html").as_uri())
    expected = {
        "garcia": ["Ana García-López", "José García"],
        "GARCÍA, jose": ["José García"],
        "lopez": ["Ana García-López"],
        "Ed Ng": ["Ed Ng"],
        "ng ed": ["Ed Ng"],
        "ed": ["Ed Ng"],
        "soren strauss": ["Søren Strauß"],
        "STRAUẞ": ["Søren Strauß"],
        "lukasz obrien": ["Łukasz O'Brien"],
        "o\N{RIGHT SINGLE QUOTATION MARK}brien": ["Łukasz O'Brien"],
        "isik": ["İpek Işık"],  # noqa: RUF001
        "li li": ["Li Li"],
        "小明": ["王小明"],
        "u299": ["Student 299"],
        "mail299@school.edu": ["Student 299"],
        "graded": [],
        "arcia": [],
    }
    found = {}
    for query in expected:
        page.fill("[name=search]", query)
        found[query] = names(page)
    assert found == expected
    page.get_by_role("button", name="Show all").click()
    everyone = names(page)
    assert everyone[:8] == [
        *("Ana García-López", "Ed Ng", "İpek Işık", "José García"),  # noqa: RUF001
        *("Li Li", "Li Wei", "Łukasz O'Brien", "Søren Strauß"),
    ]
    assert everyone[8:-1] == [f"Student {number}" for number in range(9, STUDENTS)]


@pytest.mark.parametrize("width", [1200, 360])
def test_filter_order_and_place_survive_back_and_reload(page, large_results, width):
    page.set_viewport_size({"width": width, "height": 600})
    page.goto((large_results / "report.html").as_uri())
    page.get_by_role("link", name="All students").click()
    page.select_option("[name=mistake]", "diagonals")
    page.fill("[name=search]", "stud")
    page.get_by_role("button", name="Student").click()
    chosen = page.locator("#students tbody tr:visible td:first-child a").nth(40)
    chosen.scroll_into_view_if_needed()
    view = page.evaluate(VIEW)
    assert view["rows"][:2] == ["u298", "u295"] and len(view["rows"]) == 97
    assert view["headings"] == 0 and view["place"] > 1000
    chosen.click()
    page.wait_for_url("**/sources/*")
    for come_back in (page.go_back, page.reload):
        come_back()
        assert page.evaluate(VIEW) == view
    chosen.click()
    page.get_by_role("link", name="Class report").first.click()
    page.wait_for_url("**/report.html*")
    assert page.evaluate(VIEW) == view
    expect(chosen).to_be_focused()


def test_the_link_and_back_return_to_a_name_in_an_unfolded_list(page, large_results):
    page.goto((large_results / "report.html").as_uri())
    card = page.locator(".card", has_text="diagonals")
    card.locator("summary").click()
    chosen = card.locator("details a").nth(30)
    chosen.focus()
    place = chosen.bounding_box()
    for come_back in (page.get_by_role("link", name="Class report").click, page.go_back):
        page.keyboard.press("Enter")
        page.wait_for_url("**/sources/*")
        come_back()
        expect(chosen).to_be_focused()
        assert chosen.bounding_box() == pytest.approx(place, abs=1)
        assert page.locator("details[open]").count() == 1


def test_in_a_new_tab_the_link_finds_the_students_row(page, large_results):
    page.goto((large_results / "sources" / "u200.html").as_uri())
    page.get_by_role("link", name="Class report").click()
    row = page.locator("#students").get_by_role("link", name="Student 200")
    expect(row).to_be_focused()
    expect(row).to_be_in_viewport()
    assert page.url.endswith("report.html")


def test_an_a4_pdf_has_bars_headings_folded_lists_and_whole_lines(page, large_results):
    page.emulate_media(color_scheme="dark")
    page.goto((large_results / "report.html").as_uri())
    folded = page.locator("details:not([open]) a").all_text_contents()
    large_class.assert_whole_report(page.pdf(format="A4"), folded)
    page.goto((large_results / "sources" / "u0.html").as_uri())
    assert squeezed(LONG_LINE) in "".join(sheets(page.pdf(format="A4")))
    pairs = [
        path for path in large_results.glob("copies/*") if LONG_LINE in path.read_text("utf-8")
    ]
    page.goto(pairs[0].as_uri())
    assert squeezed(LONG_LINE) in "".join(sheets(page.pdf(format="A4", page_ranges="1-2")))
