"""The kinds of note about who is who, lateness, overrides and the filling of a gradebook."""

from enum import StrEnum, auto


class Classlist(StrEnum):
    # About the whole class.
    UNMATCHED = auto()  # Who handed in, then each person on the roster whom they might be.
    MATCHED_BY_NAME = auto()  # Each submission, with the person it was given to.
    MAY_BE_GROUPS = auto()  # The names on the submissions.
    OVERRIDE_UNUSED = auto()  # The override's place in its file, and the student it names.
    NO_TIMES = auto()
    NO_TIMES_WITHOUT_WORKSHEET = auto()
    MOODLE_STATUS_UNREAD = auto()  # One such Status cell, then the students.

    # Why a score was adjusted.
    DAYS_LATE = auto()  # The number of days.
    MARKED_LATE = auto()
    SCORE_SET = auto()  # The score, and the teacher's reason.
    ADJUSTED = auto()  # The teacher's reason.

    # For the student too.
    COMMENT = auto()  # The teacher's words.
    FUNCTION_RENAMED = auto()  # The exercise's name for it, and the student's.

    # For the teacher, about one student.
    EARLIER_ON_TIME = auto()
    NO_FLAT_PENALTY = auto()
    MOODLE_DRAFT = auto()
    MOODLE_NOT_SUBMITTED = auto()  # The Status cell.
    MOODLE_TIME_UNREAD = auto()
    MOODLE_NOT_LATE = auto()
    MOODLE_LESS_LATE = auto()  # The Status cell.
    EXTENSION = auto()  # The teacher's reason.
    FILE_CHOSEN = auto()  # `file`, and the teacher's reason.
    FILE_WITHOUT_TIME = auto()  # `file`.
    FILE_IN_BOTH = auto()  # `file`.
    FILE_NOT_FOUND = auto()  # `file`, and the override's place in its file.
    ADDED_BY_OVERRIDE = auto()  # The override's place in its file.
    TIME_GIVEN = auto()  # The teacher's reason.
    FUNCTION_CHOSEN = auto()  # The teacher's reason.
    RENAMED_IN_VAIN = auto()  # The override's place in its file.
    EXCUSED = auto()  # The teacher's reason.
    NOTHING_TO_ADJUST = auto()  # The override's place in its file.


class Export(StrEnum):
    """The lines of an export's account.

    They are not in `gradebooks/`, which imports `reports/` and so cannot be imported by it.
    """

    WROTE_ROWS = auto()  # `file`, and the number of rows.
    WROTE = auto()  # `file`.
    FILLED = auto()  # Rows filled, column, LMS, its points, and rows that were right already.
    NOT_SCALED = auto()
    NO_ZEROS_FOR_GROUPS = auto()  # The names on the submissions.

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

    # One person under a heading.
    PERSON = auto()  # Who.
    PERSON_WITH_ROW = auto()  # The student in the results, and who that is in the gradebook.
    PERSON_WITH_STATUS = auto()  # Who, and their status.
    PERSON_WITH_GRADES = auto()  # Who, the grade that was kept, and ours.
