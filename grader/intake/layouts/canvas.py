"""Canvas: a flat zip of `NAME_[LATE_]USER_ATTACHMENT_FILE`, current attempts only."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.common.notes import note
from grader.intake.entries import Entry
from grader.intake.kinds import Intake
from grader.intake.layouts.common import Found, has_code, recognise, renamed
from grader.intake.person import Person
from grader.intake.submission import Handin

NAME = "Canvas"
_REST = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>)anon_(?P<user>[A-Za-z0-9]{5})" + _REST, re.S)
# A name such as team_3 may end in a short number, which is then not the user's id.
_NAMED = re.compile(
    r"(?P<name>.*?(?:_\d\d?(?=_\d{3,}_\d{3,}_))?)_(?P<late>(?:LATE|late)_)?(?P<user>\d+)" + _REST,
    re.S,
)
_SUFFIX = re.compile(r"-(\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")
_LEAST_ID_DIGITS = 3
"""A shorter number, which every file shares, is an assignment's rather than a user's."""


@dataclass(frozen=True)
class CanvasUpload:
    person: Person
    late: bool
    attachment: int
    file: str


def parse(top: str) -> CanvasUpload | None:
    anonymous = _ANONYMOUS.fullmatch(top)
    parts = anonymous or _NAMED.fullmatch(top)
    if not parts:
        return None
    user = parts["user"]
    person = (
        Person(user, labels=(user,)) if anonymous else Person(user, parts["name"], {"canvas": user})
    )
    return CanvasUpload(
        person, bool(parts["late"]), int(parts["attachment"] or 0), parts["file"] or parts["entry"]
    )


def _feedback_path(upload: CanvasUpload) -> str:
    """A name that "Re-Upload Submissions" gives to this user, under the name of this upload.

    Canvas takes the first two numbers between underscores for the user and one of their files
    (`infer_comment_context_from_filename`), so nothing that a student chose goes into the name.
    """
    kind = "user" if upload.person.ids else "anon"
    return f"{kind}_{upload.person.student}_{upload.attachment}_feedback"


def _handin(uploads: list[tuple[CanvasUpload, list[Entry]]], file_name: str) -> Handin:
    """Join one user's files, without Canvas's suffix for a repeated name, which breaks imports."""
    handin = Handin(uploads[0][0].person, marked_late=any(upload.late for upload, _ in uploads))

    def take(upload: CanvasUpload, under: list[Entry], name: str) -> None:
        handin.entries += renamed(under, name)
        if upload.attachment:
            handin.feedback_paths[name] = _feedback_path(upload)

    versions = defaultdict(list)
    for upload, under in sorted(uploads, key=lambda pair: pair[0].attachment):
        versions[_SUFFIX.sub("", upload.file, 1)].append((upload, under))
    any_code = any(has_code(under) for _, under in uploads)
    for original, files in versions.items():
        names = [upload.file for upload, _ in files]
        if len(files) > 1 and original not in (file_name, *names):  # part-1.py and part-2.py
            for upload, under in files:
                take(upload, under, upload.file)
            continue
        newest, under = files[-1]
        take(newest, under, original)
        # A data file's suffix may be the student's own, as in week-1.csv, so it has both names.
        is_data = any_code and not has_code(renamed(under, original.removesuffix(".txt")))
        if is_data and newest.file != original:
            take(newest, under, newest.file)
        if len(files) > 1:
            handin.notes.append(note(Intake.REPLACES_OLDER, *names[:-1], file=newest.file))
    return handin


def _repeats(uploads: list[CanvasUpload]) -> int:
    """How many have the very name of another. Canvas would have given them a suffix."""
    return len(uploads) - len({(upload.person.student, upload.file) for upload in uploads})


def _has_canvas_mark(upload: CanvasUpload) -> bool:
    return upload.late or not upload.attachment or not upload.person.name


def _is_pattern(uploads: list[CanvasUpload]) -> bool:
    """Whether these are names such as hw_1_20231001_x.py, whose second number is the student's."""
    users = {upload.person.student for upload in uploads}
    if len(users) == len(uploads) or any(map(_has_canvas_mark, uploads)):
        return False
    if _repeats(uploads) >= len(users):
        return True
    one_name = len({upload.person.name for upload in uploads}) == 1
    return one_name and all(len(user) < _LEAST_ID_DIGITS for user in users)


def read(entries: list[Entry], file_name: str) -> Found | None:
    found = recognise(entries, parse, sure=False)
    if not found:
        return None
    by_user = defaultdict(list)
    for upload, under in found.uploads:
        by_user[upload.person.student].append((upload, under))
    # In a folder of files such as ada_2026_03_hw.py, the number is a date that several share.
    if any(len({upload.person.name for upload, _ in uploads}) > 1 for uploads in by_user.values()):
        return None
    everything = [upload for upload, _ in found.uploads]
    if _is_pattern(everything):
        return None
    # It takes a second name, or something that only Canvas writes, to be sure of the layout.
    several_names = len({upload.person.name for upload in everything}) > 1
    sure = several_names or any(map(_has_canvas_mark, everything))
    uses = Counter(upload.attachment for upload in everything)
    handins = []
    for pairs in by_user.values():
        handin, uploads = _handin(pairs, file_name), [upload for upload, _ in pairs]
        if _repeats(uploads) or (len(uploads) > 1 and not sure):
            tops = [under[0].parts[0] for _, under in pairs]
            handin.doubts.append(note(Intake.TAKEN_AS_ONE, *tops))
        # Users who share a file are a group graded one by one. Canvas would give each all pages.
        if any(upload.attachment and uses[upload.attachment] > 1 for upload in uploads):
            handin.feedback_paths.clear()
        handins.append(handin)
    return Found(handins, found.strays)
