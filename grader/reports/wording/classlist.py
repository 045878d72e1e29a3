"""Words for the notes of `classlist/`, and for an export's account of what it did."""

from grader.classlist.kinds import Classlist, Export
from grader.common.notes import Note
from grader.common.text import counted, listed
from grader.reports.wording.sentences import Say, Sentences

_NO_TIMES = "the late rule changed nothing, since no submission has a time or a late mark"


def _unmatched(note: Note, say: Say) -> str:
    person, *candidates = note.details
    return f"{person} (in doubt: {listed(candidates)})" if candidates else person


def _filled(note: Note, say: Say) -> str:
    rows, heading, lms, points, already_right = note.details
    text = f'Filled {counted(int(rows), "row")} of "{heading}" ({lms} gradebook, out of {points})'
    if int(already_right):
        text += f"; {int(already_right):,} had that grade already"
    return text


SENTENCES: Sentences = {
    Classlist.UNMATCHED: _unmatched,
    Classlist.MATCHED_BY_NAME: lambda note, say: (
        f"matched to the roster by name alone, so check them: {'; '.join(note.details)}"
    ),
    Classlist.MAY_BE_GROUPS: (
        "some work seems to be a group's ({all}), and the download does not list the members, so "
        "a missing student may be one. Give each teammate a `score` in overrides.yaml"
    ),
    Classlist.OVERRIDE_UNUSED: (
        "{0}: {1} is not one student of this run, so the override was not used"
    ),
    Classlist.NO_TIMES: _NO_TIMES,
    Classlist.NO_TIMES_WITHOUT_WORKSHEET: (
        f"{_NO_TIMES} (Moodle's are in the worksheet: pass it as --roster)"
    ),
    Classlist.DAYS_LATE: lambda note, say: f"{counted(int(note.details[0]), 'day')} late",
    Classlist.MARKED_LATE: "marked late by the LMS",
    Classlist.SCORE_SET: "score set to {0}: {1}",
    Classlist.ADJUSTED: "adjusted: {0}",
    Classlist.EARLIER_ON_TIME: "the attempt that counts is late, and an earlier one was on time",
    Classlist.NO_FLAT_PENALTY: "marked late by the LMS; no `flat_percent` is set, so no penalty",
    Classlist.MOODLE_STATUS_UNREAD: (
        'the worksheet\'s status cannot be read ("{0}"), so lateness and drafts are unknown for '
        "{rest}. Download it with Moodle set to English"
    ),
    Classlist.MOODLE_DRAFT: "a draft in Moodle, never submitted; it was graded as it stands",
    Classlist.MOODLE_NOT_SUBMITTED: (
        'files were graded, though the worksheet says "{0}". Download both again'
    ),
    Classlist.MOODLE_TIME_UNREAD: (
        "late in Moodle, but the worksheet's dates cannot be read, so no days were counted. "
        "Download it with Moodle set to English, or give `submitted_at` in an override"
    ),
    Classlist.MOODLE_NOT_LATE: (
        "handed in after `due`, but not late in Moodle, so there is no penalty. "
        "Check `due`, or give `submitted_at` in an override"
    ),
    Classlist.MOODLE_LESS_LATE: (
        'more days late by `due` than in Moodle, which says "{0}". '
        "Check `due`, or give an `extension` in an override"
    ),
    Classlist.EXTENSION: "extension: {0}",
    Classlist.FILE_CHOSEN: "the teacher chose {file}: {0}",
    Classlist.FILE_WITHOUT_TIME: (
        "nothing says when {file} was sent, so only the LMS's record, if any, decided lateness. "
        "Add `submitted_at` to the override"
    ),
    Classlist.FILE_IN_BOTH: (
        "the {file} that was handed in was graded, not the one beside the overrides file. "
        "For that one, write ./{file}"
    ),
    Classlist.FILE_NOT_FOUND: "{0}: there is no {file} beside the overrides file. Check the path",
    Classlist.ADDED_BY_OVERRIDE: (
        "{0}: nobody of this name is in the download, so a row was added. Check the spelling"
    ),
    Classlist.TIME_GIVEN: "the teacher gave the time: {0}",
    Classlist.FUNCTION_CHOSEN: "the teacher chose the function: {0}",
    Classlist.RENAMED_IN_VAIN: "{0}: even with `function`, the code cannot be run. Check the names",
    Classlist.FUNCTION_RENAMED: "`{1}` was graded in place of `{0}`",
    Classlist.COMMENT: "the teacher's comment: {0}",
    Classlist.EXCUSED: "excused: {0}",
    Classlist.NOTHING_TO_ADJUST: "there is no score for `adjust` to change ({0}); use `score`",
    Export.WROTE_ROWS: lambda note, say: (
        f"Wrote {counted(int(note.details[0]), 'row')} to {note.file}"
    ),
    Export.WROTE: "Wrote {file}",
    Export.FILLED: _filled,
    Export.NOT_SCALED: (
        "Warning: the column does not say what it is out of, so scores were not scaled. "
        "--points scales them."
    ),
    Export.ONLY_IN_RESULTS: "In the results, but not matched in the gradebook:",
    Export.ONLY_IN_GRADEBOOK: "In the gradebook, but not matched in the results:",
    Export.NO_ZEROS_FOR_GROUPS: (
        "Warning: no missing student was given 0, because some work seems to be a group's ({all}) "
        "and they may be its members. Enter the teammates' grades, and any zeros, in the LMS."
    ),
    Export.BY_NAME_ALONE: "Matched by name alone, so check them:",
    Export.NO_ZERO_IN_DOUBT: "Not given 0, because an unmatched submission may be theirs:",
    Export.PERSON_WITH_ROW: "  {0} = {1}",
    Export.GIVEN_ZERO: "Given 0:",
    Export.GIVEN_ZERO_IN_DOUBT: "Given 0, though an unmatched submission may be theirs:",
    Export.LEFT_EXCUSED: "Excused in the gradebook, and left so:",
    Export.LEFT_WITHOUT_SCORE: "No score, so left as they were:",
    Export.LEFT_LOCKED: "Locked or not assigned in the gradebook, and left so:",
    Export.LEFT_DIFFERENT: "Kept a different grade that was there (--overwrite replaces it):",
    Export.ABOVE_MAXIMUM: "Filled, but above the maximum, which Moodle will skip:",
    Export.PERSON: "  {0}",
    Export.PERSON_WITH_STATUS: "  {0}: {1}",
    Export.PERSON_WITH_GRADES: "  {0}: {1}, not {2}",
}
