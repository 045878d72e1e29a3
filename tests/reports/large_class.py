"""An invented class of 300, for the tests that use its report as a teacher would."""

import re

import pypdfium2

from tests.support import CONSTANT, DIAGONALS, RIGHT, boggle, grade, write

STUDENTS = 300
NAMES = [
    *("José García", "Ana García-López", "Ed Ng", "Søren Strauß", "Łukasz O'Brien"),
    *("İpek Işık", "Li Li", "Li Wei", "王小明"),  # noqa: RUF001
]
NOTE = "a long reason " * 12 + "that ends here"
LONG_LINE = "# " + "a long comment " * 20 + "that ends here"
BLUE = bytes.fromhex("1d5bb8")
VIEW = """() => ({
  fields: [...document.querySelectorAll('#filters [name]')].map(field => field.value),
  rows: [...document.querySelectorAll('#students tbody tr:not([hidden]) td:first-child .soft')]
    .map(id => id.textContent),
  place: Math.round(scrollY),
  headings: Math.round(document.querySelector('#students thead').getBoundingClientRect().top),
})"""


def graded(folder):
    boggle(folder, settings="mistakes: reference/mistakes\n")
    names = NAMES + [f"Student {number}" for number in range(len(NAMES), STUDENTS)]
    roster = "".join(f"u{n},{name},mail{n}@school.edu\n" for n, name in enumerate(names))
    overrides = f"u2: {{score: 1, reason: {NOTE}}}\n"
    write(folder, {"roster.csv": "id,name,email\n" + roster, "overrides.yaml": overrides})
    # With one name for all the files, the same work is run once and then comes from the cache.
    files = {f"u{n}/boggle.py": (RIGHT, DIAGONALS, CONSTANT)[n % 3] for n in range(STUDENTS)}
    files["u0/boggle.py"] = f"{LONG_LINE}\n{RIGHT}"
    return grade(folder, files, "--roster", "roster.csv").folder


def squeezed(text):
    return re.sub(r"\s", "", text)


def sheets(pdf):
    """The text of each sheet of paper, without white space."""
    document = pypdfium2.PdfDocument(pdf)
    return [squeezed(sheet.get_textpage().get_text_bounded()) for sheet in document]


def assert_whole_report(pdf, folded):
    """`folded` has the names that the screen shows only on request."""
    texts = sheets(pdf)
    first = next(number for number, text in enumerate(texts) if "300of300shown" in text)
    above, table = "".join(texts[:first]) + texts[first].split("300of300")[0], texts[first:]
    assert len(table) > 3 and all("StatusRawScoreMistake" in text for text in table)
    assert squeezed(NOTE) in "".join(table)
    folded = [name for name in folded if name.isascii()]  # Other fonts may be missing.
    assert len(folded) > 50 and [name for name in folded if squeezed(name) not in above] == []
    # Only a bar is a wide stretch of blue, and the tallest is 90 points high.
    scores = next(number for number, text in enumerate(texts) if "bypercent" in text)
    picture = pypdfium2.PdfDocument(pdf)[scores].render(rev_byteorder=True).to_numpy()
    assert sum(BLUE * 25 in line[:, :3].tobytes() for line in picture) > 80
