"""Words for the notes of `classlist/`, and for an export's account of what it did."""

from grader.classlist.kinds import Classlist, Export
from grader.common.notes import Note
from grader.reports.wording.sentences import Say, Sentences, fill

_NO_TIMES = "the late rule changed nothing, since no submission has a time or a late mark"


def _filled(note: Note, say: Say) -> str:
    text = fill('Filled {rows:row} of "{column}" ({lms} gradebook, out of {points})', note, say)
    already_right = int(note.fields["already_right"])
    return f"{text}; {already_right:,} had that grade already" if already_right else text


SENTENCES: Sentences = {
    Classlist.UNMATCHED: ("{person} (in doubt: {candidates})", "{person}"),
    Classlist.MATCHED_BY_NAME: lambda note, say: (
        f"matched to the roster by name alone, so check them: {'; '.join(note.lists['matches'])}"
    ),
    Classlist.MAY_BE_GROUPS: (
        "some work seems to be a group's ({names}), and the download does not list the members, so "
        "a missing student may be one. Give each teammate a `score` in overrides.yaml"
    ),
    Classlist.OVERRIDE_UNUSED: (
        "{override}: {student} is not one student of this run, so the override was not used"
    ),
    Classlist.LEFT_BEHIND: (
        "{file} was not used, because {config} does not read it. "
        "To use it, move it beside that config, or name it there under `{key}:`"
    ),
    Classlist.NO_MANUAL_GROUP: "{file} was not used, because no group has `manual: true`",
    Classlist.COLUMNS_UNUSED: (
        "{file}: these columns were not used, because no manual group has their name: {headings}"
    ),
    Classlist.MARKED_BY_NAME: lambda note, say: (
        f"{note.file}: matched by name alone, so check them: {'; '.join(note.lists['matches'])}"
    ),
    Classlist.MARKERS_COMMENT: "the marker's comment: {comment}",
    Classlist.MARKED_BUT_MISSING: (
        "has a mark but handed in nothing, so it does not count. Check the row, "
        "or give a `score` in overrides.yaml"
    ),
    Classlist.NO_TIMES: _NO_TIMES,
    Classlist.NO_TIMES_WITHOUT_WORKSHEET: (
        f"{_NO_TIMES} (Moodle's are in the worksheet: pass it as --roster)"
    ),
    Classlist.DAYS_LATE: "{days:day} late",
    Classlist.MARKED_LATE: "marked late by the LMS",
    Classlist.SCORE_SET: "score set to {score}: {reason}",
    Classlist.ADJUSTED: "adjusted: {reason}",
    Classlist.EARLIER_ON_TIME: "the attempt that counts is late, and an earlier one was on time",
    Classlist.NO_FLAT_PENALTY: "marked late by the LMS; no `flat_percent` is set, so no penalty",
    Classlist.MOODLE_STATUS_UNREAD: 'the worksheet\'s status cannot be read ("{status}"), so '
    "lateness and drafts are unknown for {students}. Download it with Moodle set to English",
    Classlist.MOODLE_DRAFT: "a draft in Moodle, never submitted; it was graded as it stands",
    Classlist.MOODLE_NOT_SUBMITTED: (
        'files were graded, though the worksheet says "{status}". Download both again'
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
        'more days late by `due` than in Moodle, which says "{status}". '
        "Check `due`, or give an `extension` in an override"
    ),
    Classlist.EXTENSION: "extension: {reason}",
    Classlist.FILE_CHOSEN: "the teacher chose {file}: {reason}",
    Classlist.FILE_WITHOUT_TIME: (
        "nothing says when {file} was sent, so only the LMS's record, if any, decided lateness. "
        "Add `submitted_at` to the override"
    ),
    Classlist.FILE_IN_BOTH: (
        "the {file} that was handed in was graded, not the one beside the overrides file. "
        "For that one, write ./{file}"
    ),
    Classlist.FILE_NOT_FOUND: "{override}: there is no {file} beside the overrides file. Check "
    "the path",
    Classlist.ADDED_BY_OVERRIDE: (
        "{override}: nobody of this name is in the download, so a row was added. Check the spelling"
    ),
    Classlist.TIME_GIVEN: "the teacher gave the time: {reason}",
    Classlist.FUNCTION_CHOSEN: "the teacher chose the function: {reason}",
    Classlist.RENAMED_IN_VAIN: "{override}: even with `function`, the code cannot be run. Check "
    "the names",
    Classlist.FUNCTION_RENAMED: "`{students_name}` was graded in place of `{name}`",
    Classlist.COMMENT: "the teacher's comment: {comment}",
    Classlist.EXCUSED: "excused: {reason}",
    Classlist.NOTHING_TO_ADJUST: "there is no score for `adjust` to change ({override}); use "
    "`score`",
    Export.WROTE_ROWS: "Wrote {rows:row} to {file}",
    Export.WROTE: "Wrote {file}",
    Export.FILLED: _filled,
    Export.NOT_SCALED: (
        "Warning: the column does not say what it is out of, so scores were not scaled. "
        "--points scales them."
    ),
    Export.ONLY_IN_RESULTS: "In the results, but not matched in the gradebook:",
    Export.ONLY_IN_GRADEBOOK: "In the gradebook, but not matched in the results:",
    Export.NO_ZEROS_FOR_GROUPS: "Warning: no missing student was given 0, because some work seems "
    "to be a group's ({names}) and they may be its members. Enter the teammates' grades, and any "
    "zeros, in the LMS.",
    Export.BY_NAME_ALONE: "Matched by name alone, so check them:",
    Export.NO_ZERO_IN_DOUBT: "Not given 0, because an unmatched submission may be theirs:",
    Export.PERSON_WITH_ROW: "  {student} = {gradebook_row}",
    Export.GIVEN_ZERO: "Given 0:",
    Export.GIVEN_ZERO_IN_DOUBT: "Given 0, though an unmatched submission may be theirs:",
    Export.LEFT_EXCUSED: "Excused in the gradebook, and left so:",
    Export.LEFT_WITHOUT_SCORE: "No score, so left as they were:",
    Export.LEFT_LOCKED: "Locked or not assigned in the gradebook, and left so:",
    Export.LEFT_DIFFERENT: "Kept a different grade that was there (--overwrite replaces it):",
    Export.ABOVE_MAXIMUM: "Filled, but above the maximum, which Moodle will skip:",
    Export.SCORE_ABOVE_MAXIMUM: (
        "Warning: {person} has {score} out of {maximum} in {file}, which is above the maximum. "
        "Check overrides.yaml, unless it is extra credit."
    ),
    Export.NAMES_DIFFER: "Joined by id, but the names differ, so check them:",
    Export.NOT_IN_EVERY_FOLDER: (
        "Not in an exercise's results, and counted as 0. Check that none has a second row:"
    ),
    Export.LEFT_OUT_OF_MAXIMUM: "Excused, so left out of their maximum:",
    Export.MAY_BE_ANOTHERS: (
        "No total, because the work is not known to be one student's. Name the file after their "
        "id, and grade it again:"
    ),
    Export.MAY_HAVE_HANDED_IN: (
        "No total, because the work may be in another row or a group's. Grade it again with "
        "--roster, and name the file after their id or give a `score` in overrides.yaml:"
    ),
    Export.UNSETTLED: "No total, because a grade is not settled. See that exercise's report.html:",
    Export.PERSON_IN_EXERCISE: "  {person}, in {title}: {detail}",
    Export.PERSON: "  {person}",
    Export.PERSON_WITH_STATUS: "  {person}: {status}",
    Export.PERSON_WITH_GRADES: "  {person}: {kept}, not {ours}",
}
