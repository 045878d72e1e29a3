"""Words for the notes of `intake/`."""

from grader.intake.kinds import Intake
from grader.reports.wording.sentences import Sentences

SENTENCES: Sentences = {
    Intake.LATEST_ATTEMPT: "graded the latest of {attempts:attempt}",
    Intake.ACTIVE_ATTEMPT: "graded the active one of {attempts} attempts",
    Intake.EARLIER_HAS_CODE: "an earlier attempt has code",
    Intake.GROUP: "handed in by a group of {members}",
    Intake.REPLACES_OLDER: "{file} replaces the older {older}",
    Intake.NOTEBOOK_READ: "the code cells of {file} were read as {code_name}",
    Intake.NOT_PYTHON: "not Python, so not graded: {files:3}",
    Intake.TOO_MUCH_DATA: "left out, as the files beside the code may come to {megabytes} MB in "
    "{most_files} files: {files:3}",
    Intake.DATA_UNREADABLE: "left out: {file} {refusal}",
    Intake.REFUSED: "refused: {files:3}",
    Intake.NO_PYTHON: "no Python file",
    Intake.ONLY_OTHER_FILES: "no Python file, only {files:5}",
    Intake.TOO_MANY_FILES: "more than {most_files} files were handed in",
    Intake.TOO_MUCH_TO_UNPACK: "its zips and notebooks come to over {megabytes} MB",
    Intake.TOO_MUCH_PYTHON: "more than {most_files} Python files or {megabytes} MB of code",
    Intake.SECOND_COPY: (
        "{copies} may be one student's. Keep only the one to grade, under the name {name}. "
        "If they are different people, give a --roster with the login of each"
    ),
    Intake.ONLY_COPIES: (
        "{copies} may be the work of {login}. If so, keep only the one to grade, under the name "
        "{name}. If not, add its login to the roster"
    ),
    Intake.TAKEN_AS_ONE: (
        "{files} were read as one student's. If they are not, give a folder that has "
        "a subfolder for each student"
    ),
    Intake.MIXED_ATTEMPTS: (
        "{prefixes} were read as one student's attempts, and the latest was graded. "
        "If some are another student's or another assignment's, move those out"
    ),
    Intake.OUTSIDE_LAYOUT: (
        "this is not named as {layout} names its files, and was graded as a student of its own. "
        "If it is not one, move it out"
    ),
    Intake.CODE_LEFT_OUT: (
        "Code that is not named as {layout} names its files was not graded: {files}. "
        "If it is a student's, name it like the others"
    ),
    Intake.GUESSED_ENCODING: "{file} is not UTF-8, and was read as Windows-1252 (Latin-1)",
    Intake.CODE_PAGE_GUESSED: (
        "this name is not in UTF-8, and was read in code page {code_page}. "
        "If it is misspelt, unpack the download and correct the name"
    ),
    Intake.LEFT_OUT: "{entry}",
}
