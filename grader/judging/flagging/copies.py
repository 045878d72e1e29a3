"""Find code that is the same, where that is unlikely by chance. Linear in the class."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.judging.grades import Grade
from grader.judging.kinds import Grading
from grader.protocol.job import Form, Source

# Sizes are in statements and expressions, of which a line has about five.
VERY_LONG = 80
LONG = 65
MEDIUM = 50
# The class says what is usual only if it has this many other authors.
ENOUGH_OTHERS = 10
# A class is varied if no more than this share of the others match anyone.
VARIED = 0.05
# In a class where more than this share do, even long code can be alike by chance.
REPETITIVE = 0.25
# A form, name or comment is rare if a few authors have it, or a small share of a large class.
FEW = 3
RARE = 0.1
# A rare name is worth 1.
COMMENT_WORTH = 2
ENOUGH_MARKS = 4


@dataclass(frozen=True)
class Solution:
    """The reference, or a known solution."""

    name: str
    files: dict[str, bytes]
    source: Source


@dataclass(frozen=True)
class Match:
    grades: tuple[Grade, ...]
    solution: Solution | None
    reason: Grading
    names: tuple[str, ...]
    """The graded names whose code is the same. Empty if all of it is."""

    @property
    def is_between_students(self) -> bool:
        return len(set(map(_author, self.grades))) > 1


Author = str | int
"""A student's or a team's piece of work, or the position of a known solution."""


def _author(grade: Grade) -> str:
    return grade.submission.handin.team or grade.person.student


def _forms(source: Source) -> tuple[Form, ...]:
    """The forms to compare: one for each graded name, and one for the whole if there are several.

    The whole is never long, because short answers do not add up to a long one.
    """
    if len(source.forms) < 2:
        return tuple(replace(form, name="") for form in source.forms)
    whole = Form(
        "",
        source.fingerprint,
        min(sum(form.size for form in source.forms), LONG - 1),
        tuple({mark for form in source.forms for mark in form.names}),
        tuple({mark for form in source.forms for mark in form.comments}),
    )
    return whole, *source.forms


def _is_rare(holders: int, authors: int) -> bool:
    return holders < authors and holders <= max(FEW, RARE * authors)


def _by_size(forms: dict[Author, Form]) -> Iterator[tuple[frozenset[Author], Grading]]:
    alike: dict[str, list[Author]] = defaultdict(list)
    for author, form in forms.items():
        alike[form.fingerprint].append(author)
    sized = [(group, min(forms[each].size for each in group)) for group in alike.values()]
    repeated = sum(len(group) for group, _ in sized if len(group) > 1)
    for group, size in sized:
        if len(group) < 2:
            continue
        others = len(forms) - len(group)
        matching = repeated - len(group)
        is_varied = others >= ENOUGH_OTHERS and matching <= VARIED * others
        is_repetitive = others >= ENOUGH_OTHERS and matching > REPETITIVE * others
        if size >= (VERY_LONG if is_repetitive else LONG):
            yield frozenset(group), Grading.MATCH_IS_LONG
        elif size >= MEDIUM and is_varied and _is_rare(len(group), len(forms)):
            yield frozenset(group), Grading.MATCH_IS_RARE


def _by_marks(forms: dict[Author, Form]) -> Iterator[tuple[frozenset[Author], Grading]]:
    """Find authors with the same form who also share names or comments that nobody else has."""
    holders: dict[tuple[int, int], set[Author]] = defaultdict(set)
    for author, form in forms.items():
        for mark in form.comments:
            holders[mark, COMMENT_WORTH].add(author)
        for mark in form.names if len(forms) > ENOUGH_OTHERS else ():
            holders[mark, 1].add(author)
    worth: Counter[frozenset[Author]] = Counter()
    for (_, points), group in holders.items():
        if len(group) > 1 and _is_rare(len(group), len(forms)):
            worth[frozenset(group)] += points
    for sharers, points in worth.items():
        if points >= ENOUGH_MARKS and len({forms[each].fingerprint for each in sharers}) == 1:
            yield sharers, Grading.MATCH_HAS_MARKS


def find(grades: list[Grade], solutions: tuple[Solution, ...]) -> list[Match]:
    handed_in: dict[Author, list[Grade]] = defaultdict(list)
    for grade in sorted(grades, key=lambda grade: grade.person.student):
        # Members of a team may hand in different work.
        handed_in[f"{_author(grade)} {grade.source.fingerprint}"].append(grade)
    sources: dict[Author, Source] = {n: each.source for n, each in enumerate(solutions)}
    sources |= {author: theirs[0].source for author, theirs in handed_in.items()}
    by_name: dict[str, dict[Author, Form]] = defaultdict(dict)
    for author, source in sources.items():
        for form in _forms(source):
            if form.size:
                by_name[form.name][author] = form

    found: dict[frozenset[Author], tuple[Grading, list[str]]] = {}
    for name, forms in sorted(by_name.items()):
        groups = dict(_by_size(forms))
        matched = {author for group in groups for author in group}
        groups |= {group: reason for group, reason in _by_marks(forms) if not group <= matched}
        for group, reason in groups.items():
            found.setdefault(group, (reason, []))[1].append(name)

    matches = []
    for group, (reason, names) in found.items():
        students = sorted(author for author in group if isinstance(author, str))
        known = [solutions[n] for n in range(len(solutions)) if n in group]
        is_whole = len({sources[author].fingerprint for author in group}) == 1
        if students:
            members = tuple(grade for author in students for grade in handed_in[author])
            parts = () if is_whole else tuple(names)
            matches.append(Match(members, known[0] if known else None, reason, parts))
    matches = [match for match in matches if match.solution or match.is_between_students]
    return sorted(matches, key=lambda match: [grade.person.student for grade in match.grades])
