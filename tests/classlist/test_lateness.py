"""Days late: deadlines, clock changes and Moodle's worksheet."""

from datetime import datetime

import pytest

from grader.classlist import lateness
from grader.exercise import config as configs
from grader.intake.person import Person
from grader.intake.submission import Handin
from tests.support import RIGHT, boggle, grade, write

HEADER = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)"
SENT = "Submitted for grading"
UNTIL = "Extension granted until: Tuesday, 10 March 2026, 12:00 PM"
ROWS = {
    # Status, time, score, and words of the doubt.
    "Ada": (f"{SENT} - 5 mins late - {UNTIL}", "Tuesday, 10 March 2026, 12:05 PM", "90", ""),
    "Bo": (f"{SENT} - {UNTIL}", "Monday, 9 March 2026, 1:00 PM", "100", ""),
    "Cy": (f"{SENT} - 1 day 13 hours late - Graded", "March 4, 2026, 1:00 p.m.", "80", ""),
    "Di": ("Draft (not submitted)", "Monday, 2 March 2026, 1:00 PM", "100", "a draft"),
    "Ed": (f"{SENT} - 5 mins late", "03/03/2026 00:04", "95", "dates cannot be read"),
    "Flo": (
        f"{SENT} - 5 mins late - Extension granted until: ?",
        "9 March 2026, 9:00",
        "95",
        "dates",
    ),
    "Gus": ("Remis pour évaluation - 5 min en retard", "3 mars 2026, 00:04", "100", ""),
    "Hal": (SENT, "Thursday, 5 March 2026, 1:00 PM", "100", "not late in Moodle"),
    "Ivy": (f"{SENT} - 5 mins late", "Thursday, 5 March 2026, 1:00 PM", "70", "than in Moodle"),
    "Jo": (f"{SENT} - 30 secs late", "Monday, 2 March 2026, 11:59 PM", "100", ""),
}


def test_moodles_extensions_drafts_and_unreadable_cells(tmp_path):
    late = "late: {due: 2026-03-02 23:59 Europe/London, percent_per_day: 10, flat_percent: 5}\n"
    lines, files = [f"{HEADER},Last modified (grade)"], {}
    for number, (name, (status, time, _, _)) in enumerate(ROWS.items(), 701):
        lines.append(f'Participant {number},{name} Quill,"{status}",,100,"{time}",-')
        files[f"{name} Quill_{number}_assignsubmission_file_/boggle.py"] = RIGHT
    write(boggle(tmp_path, settings=late), {"sheet.csv": "\n".join(lines)})
    graded = grade(tmp_path, files, "--roster", "sheet.csv")
    for number, (name, (_, _, score, doubt)) in enumerate(ROWS.items(), 701):
        row = graded[str(number)]
        assert row["score"] == score, name
        assert doubt in row["notes"] if doubt else "Moodle" not in row["notes"], name
    assert "lateness and drafts are unknown for Gus" in " ".join(graded.ran.out.split())


@pytest.mark.parametrize(
    ("due", "scores"),
    [
        # The clocks go back on 1 November, so the first day late lasts 25 hours.
        ("23:59", {"10-31-23-59-59": "100", "11-01-23-59-59": "90", "11-02-00-00-00": "80"}),
        ("23:59:00", {"10-31-23-59-00": "100", "10-31-23-59-01": "90"}),
    ],
)
def test_the_last_minute_and_a_long_day(tmp_path, due, scores):
    boggle(
        tmp_path,
        settings=f"late:\n  due: 2026-10-31 {due} America/New_York\n  percent_per_day: 10\n",
    )
    rule = configs.load(tmp_path).late
    for time, score in scores.items():
        submitted_at = datetime.strptime(f"2026-{time}", "%Y-%m-%d-%H-%M-%S")
        late = lateness.of(Handin(Person("ada"), submitted_at=submitted_at), rule, None)
        assert str(100 - late.percent) == score, time
