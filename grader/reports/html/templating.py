"""Set up Jinja. It escapes every value; only the exercise's drawings are taken as markup."""

import re
from collections.abc import MutableMapping
from functools import cache
from html import escape
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from grader.common import text
from grader.common.points import points_text
from grader.reports.report import all_notes
from grader.reports.views.teacher import roll
from grader.reports.views.teacher.listings import Listing
from grader.reports.wording import say


def _as_text(value: object) -> object:
    return text.printable(value, keep="\n\t") if type(value) is str else value


def _breakable(value: str) -> Markup:
    """Let a narrow screen wrap after a slash or an underscore, and not in mid-word."""
    return Markup("<wbr>").join(re.split(r"(?<=[/_])", text.printable(value)))


def _code_lines(listing: Listing) -> Markup:
    """Mark up a file's lines. A template's loop is slow over all the lines of a large class."""
    rows = []
    for at, (number, line) in enumerate(zip(listing.numbers, listing.lines, strict=True), 1):
        tag = "mark" if at in listing.marked else "span"
        rows.append(f'<{tag} data-line="{number}">{escape(line)}\n</{tag}>')
    return Markup("".join(rows))


@cache
def asset(name: str) -> Markup:
    return Markup((resources.files(__package__) / "templates" / name).read_text("utf-8"))


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Use a plain dict. Each page copies the globals, which is slow from a ChainMap."""
        return {**self.globals, **(d or {})}


def environment(**for_every_page: object) -> jinja2.Environment:
    made = _Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters.update(
        points=points_text,
        say=say,
        code=lambda data: text.decode(data).rstrip(),
        breakable=_breakable,
        code_lines=_code_lines,
        indentation=lambda line: len(line) - len(line.lstrip()),
        counted=text.counted,
        notes=all_notes,
        by_name=roll.by_name,
        other_ids=roll.other_ids,
    )
    made.globals.update(for_every_page, asset=asset)
    return made
