"""The kinds of note about who is who, lateness, overrides and the filling of a gradebook.

`override` is an override's place in its file. `status` is a Status cell of Moodle's worksheet.
"""

from enum import auto

from grader.common.notes import Kind


class Classlist(Kind):
    # About the whole class.
    UNMATCHED = (
        "unmatched",
        "person *candidates",
    )  # The candidates are those on the roster whom they might be.
    MATCHED_BY_NAME = (
        "matched_by_name",
        "*matches",
    )  # Each is a submission, with the person it was given to.
    MAY_BE_GROUPS = "may_be_groups", "*names"
    OVERRIDE_UNUSED = "override_unused", "override student"
    LEFT_BEHIND = "left_behind", "config key"
    NO_MANUAL_GROUP = auto()
    COLUMNS_UNUSED = "columns_unused", "*headings"
    MARKED_BY_NAME = "marked_by_name", "*matches"
    NO_TIMES = auto()
    NO_TIMES_WITHOUT_WORKSHEET = auto()
    MOODLE_STATUS_UNREAD = "moodle_status_unread", "status *students"

    # Why a score was adjusted.
    DAYS_LATE = "days_late", "days"
    MARKED_LATE = auto()
    SCORE_SET = "score_set", "score reason"
    ADJUSTED = "adjusted", "reason"

    # For the student too.
    COMMENT = "comment", "comment"
    MARKERS_COMMENT = "markers_comment", "comment"
    FUNCTION_RENAMED = "function_renamed", "name students_name"

    # For the teacher, about one student.
    MARKED_BUT_MISSING = auto()
    EARLIER_ON_TIME = auto()
    NO_FLAT_PENALTY = auto()
    MOODLE_DRAFT = auto()
    MOODLE_NOT_SUBMITTED = "moodle_not_submitted", "status"
    MOODLE_TIME_UNREAD = auto()
    MOODLE_NOT_LATE = auto()
    MOODLE_LESS_LATE = "moodle_less_late", "status"
    EXTENSION = "extension", "reason"
    FILE_CHOSEN = "file_chosen", "reason"
    FILE_WITHOUT_TIME = auto()
    FILE_IN_BOTH = auto()
    FILE_NOT_FOUND = "file_not_found", "override"
    ADDED_BY_OVERRIDE = "added_by_override", "override"
    TIME_GIVEN = "time_given", "reason"
    FUNCTION_CHOSEN = "function_chosen", "reason"
    RENAMED_IN_VAIN = "renamed_in_vain", "override"
    EXCUSED = "excused", "reason"
    NOTHING_TO_ADJUST = "nothing_to_adjust", "override"


class Export(Kind):
    """The lines of an export's account.

    They are not in `gradebooks/`, which imports `reports/` and so cannot be imported by it.
    """

    WROTE_ROWS = "wrote_rows", "rows"
    WROTE = auto()
    FILLED = "filled", "rows column lms points already_right"
    NOT_SCALED = auto()
    NO_ZEROS_FOR_GROUPS = "no_zeros_for_groups", "*names"
    SCORE_ABOVE_MAXIMUM = "score_above_maximum", "person score maximum"

    # Headings, each followed by the people it applies to.
    ONLY_IN_RESULTS = auto()
    ONLY_IN_GRADEBOOK = auto()
    BY_NAME_ALONE = auto()
    NO_ZERO_IN_DOUBT = auto()
    GIVEN_ZERO = auto()
    GIVEN_ZERO_IN_DOUBT = auto()
    LEFT_EXCUSED = auto()
    LEFT_WITHOUT_SCORE = auto()
    LEFT_LOCKED = auto()
    LEFT_DIFFERENT = auto()
    ABOVE_MAXIMUM = auto()
    NAMES_DIFFER = auto()
    NOT_IN_EVERY_FOLDER = auto()
    LEFT_OUT_OF_MAXIMUM = auto()
    MAY_BE_ANOTHERS = auto()
    MAY_HAVE_HANDED_IN = auto()
    UNSETTLED = auto()

    # One person under a heading.
    PERSON = "person", "person"
    PERSON_WITH_ROW = "person_with_row", "student gradebook_row"
    PERSON_WITH_STATUS = "person_with_status", "person status"
    PERSON_WITH_GRADES = "person_with_grades", "person kept ours"
    PERSON_IN_EXERCISE = "person_in_exercise", "person title detail"
