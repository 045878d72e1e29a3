"""Notice a second repository, folder or file of one student, which looks like another student."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from grader.common.notes import note
from grader.intake.kinds import Intake
from grader.intake.submission import Handin

# GitHub Classroom adds -1 to a second repository. Browsers and file managers add the others.
_NUMBERED = re.compile(r"-[1-9]\d?$")
_COPIED = re.compile(r"(?i)( ?\(\d\d?\)|( -)? copy( \d\d?)?)$")


def _original(name: str) -> str:
    return _COPIED.sub("", name) if _COPIED.search(name) else _NUMBERED.sub("", name)


def hold(handins: list[Handin], enrolled: Collection[str], repositories: bool) -> None:
    """Hold back or doubt the hand-ins that look like copies of one student's work.

    `enrolled` are the roster's identifiers, case-folded. Whoever has one is their own person.
    """
    by_name = {handin.person.student: handin for handin in handins}
    copies = defaultdict(list)
    for name, handin in sorted(by_name.items()):
        is_enrolled = any(label.casefold() in enrolled for label in handin.person.labels)
        if _original(name) != name and not is_enrolled:
            copies[_original(name)].append(handin)
    for original, group in copies.items():
        names = [handin.person.student for handin in group]
        if original in by_name:
            second = note(Intake.SECOND_COPY, original, original, *names)
            # Outside repositories, sam-1 beside sam is as likely to be somebody else.
            is_risky = repositories or bool(enrolled) or any(map(_COPIED.search, names))
            for handin in (by_name[original], *group):
                if is_risky:
                    handin.held = second
                else:
                    handin.doubts.append(second)
            continue
        person = group[0].person
        owners = [each for each in map(_original, person.labels) if each.casefold() in enrolled]
        if owners:  # Claim the owner's row, so that they are not taken for missing.
            group[0].person = replace(person, labels=(*person.labels, *owners))
            for handin in group:
                handin.held = note(Intake.ONLY_COPIES, original, owners[0], *names)
