"""Back, reload, dark mode and paper in Firefox, with `pip install marionette_driver`."""

import base64
import shutil
import subprocess

import pytest

from tests.reports import large_class
from tests.reports.large_class import LONG_LINE, VIEW, sheets, squeezed
from tests.support import wait_for, write

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
if FIREFOX is None:
    pytest.skip("Firefox is not on the PATH", allow_module_level=True)
marionette = pytest.importorskip("marionette_driver.marionette")

# With port 0, Firefox takes a free port and writes its number in the profile.
PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("layout.css.prefers-color-scheme.content-override", 0); // Dark.
user_pref("network.dns.disabled", true);
"""
A4 = {"page": {"width": 21.0, "height": 29.7}, "shrinkToFit": False}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile = write(tmp_path_factory.mktemp("firefox"), {"user.js": PREFERENCES})
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            number = wait_for(lambda: port.exists() and port.read_text())
            driver = marionette.Marionette("127.0.0.1", port=int(number))
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_the_view_survives_back_and_reload(firefox, large_results):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def view():
        return firefox.execute_script(f"return ({VIEW})()")

    firefox.navigate((large_results / "report.html").as_uri())
    find("option[value=diagonals]").click()
    find("[name=search]").send_keys("stud")
    find("[data-column=student] button").click()
    chosen = find("#students a[href$='u151.html']")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [chosen])
    before = view()
    assert before["rows"][:2] == ["u298", "u295"] and before["headings"] == 0
    chosen.click()
    assert firefox.get_url().endswith("sources/u151.html")
    firefox.go_back()
    assert view() == before
    # The driver's own refresh is a forced reload, which always returns to the top.
    firefox.execute_script("document.title = 'old'; location.reload()")
    loaded = "return document.title != 'old' && document.readyState == 'complete' && scrollY"
    wait_for(lambda: firefox.execute_script(loaded))
    assert view() == before


def test_dark_pages_print_whole(firefox, large_results):
    def printed(name):
        firefox.navigate((large_results / name).as_uri())
        paper = firefox.execute_script("return getComputedStyle(document.body).backgroundColor")
        assert paper == "rgb(20, 24, 31)"
        folded = firefox.execute_script(
            "return [...document.querySelectorAll('details:not([open]) :is(a, code)')]"
            ".map(each => each.textContent)"
        )
        # The driver has no method for this command.
        return base64.b64decode(firefox._send_message("WebDriver:Print", A4, key="value")), folded

    firefox.navigate((large_results / "report.html").as_uri())
    firefox.find_element("id", "clear").click()
    large_class.assert_whole_report(*printed("report.html"))
    assert squeezed(LONG_LINE) in "".join(sheets(printed("sources/u0.html")[0]))
    pdf, folded = printed("feedback/u1.html")
    text = "".join(sheets(pdf))
    assert folded and [each for each in folded if squeezed(each) not in text] == []
