"""Set up Jinja. It escapes every value; only the exercise's drawings are taken as markup."""

import base64
import hashlib
import re
from collections.abc import MutableMapping
from functools import cache
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup, escape

from grader.common import text
from grader.common.points import points_text
from grader.reports.report import all_notes
from grader.reports.views.student.excerpts import TAB_COLUMNS, Line
from grader.reports.views.teacher import roll
from grader.reports.wording import say

_SHORT_VALUE = 20
"""Up to this many characters, a difference is plain without a mark."""
_LONG_STRETCH = re.compile(r"\S{20,}")
_BREAK = re.compile(r"(?<=[/(\[,:])(?![:)\]]|$)|(?<=[^\W_]_)|(?=\.[A-Za-z_])")


def _as_text(value: object) -> object:
    return text.printable(value, keep="\n\t") if type(value) is str else value


def _breakable(value: str) -> str:
    """Escape code, and let a long stretch without spaces wrap at its punctuation."""
    return _LONG_STRETCH.sub(lambda found: _BREAK.sub("<wbr>", found[0]), escape(value))


def _prose(sentence: str) -> Markup:
    """Show what stands between backticks as code."""
    escaped = str(escape(_as_text(sentence)))
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escaped))


def _code(code: str, compared: tuple[str, str] = ("", "")) -> Markup:
    """Show code. Where it holds either of two long values, mark their first difference."""
    marked, at = set(), len(text.shared_start(compared))
    if at and max(map(len, compared)) > _SHORT_VALUE and compared[0] != compared[1]:
        marked = {code.rfind(each) + at for each in compared if each[at:] and each in code}
    parts, start = [], 0
    for index in sorted(marked):
        parts += [_breakable(code[start:index]), f"<mark>{escape(code[index])}</mark>"]
        start = index + 1
    return Markup(_as_text("".join(["<code>", *parts, _breakable(code[start:]), "</code>"])))


def _lines(code: str | list[Line], breakable: bool = False) -> Markup:
    """Show lines of code that keep their indentation when they wrap.

    A template's loop would be slow over all the lines of a large class.
    """
    rows = []
    for line in [Line("", each) for each in code.split("\n")] if isinstance(code, str) else code:
        tag, source = "mark" if line.marked else "span", line.text.expandtabs(TAB_COLUMNS)
        indent = len(source) - len(source.lstrip(" "))
        markup = _breakable(source) if breakable else escape(source)
        rows.append(
            f'<{tag} data-line="{line.number}" style="--indent:{indent}">{markup}\n</{tag}>'
        )
    return Markup(f'<pre class="lines">{_as_text("".join(rows))}</pre>')


def _script_hash(name: str) -> str:
    """What a page's security policy needs in order to allow this script and no other."""
    return base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()


@cache
def asset(name: str) -> Markup:
    return Markup((resources.files(__package__) / "templates" / name).read_text("utf-8"))


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Give a template its globals as a dict. Jinja's ChainMap is slow to copy for each page."""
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
        prose=_prose,
        code=_code,
        lines=_lines,
        counted=text.counted,
        notes=all_notes,
        by_name=roll.by_name,
        other_ids=roll.other_ids,
        is_late=roll.is_late,
    )
    made.globals.update(for_every_page, asset=asset, script_hash=_script_hash)
    return made
