"""Headless Chromium and a large class, for the tests of pages."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.quick import not_pure
from tests.reports import large_class

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    not_pure()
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


@pytest.fixture(scope="session")
def large_results(tmp_path_factory):
    return large_class.graded(tmp_path_factory.mktemp("large"))
