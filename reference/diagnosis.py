"""Tell the known mistakes apart by behaviour alone.

Each mistake can only go wrong on certain cases, whatever the style or the order of directions.
A mistake is named when it could account for every word that was wrongly found (or every word
that was missed), when something failed that only it accounts for, and when no other fits.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Any, Protocol

from .boards import from_letters, to_letters
from .boggle import Tile
from .paths import RELAXATIONS, REUSE, STAYS, STEPS, path_of
from .traits import EDGES, Need, Traits, traits

Question = tuple[str, str]
"""A board's letters in reading order, and a word."""
Words = list[Traits]
SMALL = 30
"""A case with no more tries than this cannot fail for the size of its search."""
MOSTLY_RIGHT = 0.7
"""With a smaller share of first calls right, kept state is not what a student should mend first."""


class Answer(Protocol):
    """What the grader tells the hook about one call."""

    arguments: tuple[Any, ...]
    expected: bool
    actual: object
    answered: bool
    first: bool
    changed_arguments: bool


@lru_cache(maxsize=32768)
def _spelled(question: Question, relaxed: tuple[str, ...]) -> bool:
    letters, word = question
    return path_of(from_letters(letters), word, relaxed) is not None


def _broken_rules(claimed: list[Question], denied: list[Question]) -> tuple[str, ...]:
    """The fewest rules that would have to go for every claimed word to be there."""
    for count in (1, 2, 3):
        enough = [
            r for r in combinations(RELAXATIONS, count) if all(_spelled(q, r) for q in claimed)
        ]
        if enough:
            return enough[0] if len(enough) == 1 else ()

    def nearly(question: Question) -> bool:
        return len(question[1]) > 1 and _spelled((question[0], question[1][:-1]), ())

    if (
        all(nearly(q) or len(q[1]) == 1 for q in claimed)
        and sum(map(nearly, denied)) < len(claimed) / 4
    ):
        return ("stops-short",)
    return ()


def _stays_put(claimed: list[Question], denied: list[Question]) -> bool:
    """Many slips look a little like this, so the fit has to be exact."""
    return any(
        all(_spelled(q, rules) for q in claimed) and not any(_spelled(q, rules) for q in denied)
        for rules in ((STAYS,), (STAYS, REUSE))
    )


def _blocks_exactly(blocked: set[Need], missed: Words, found: Words) -> bool:
    """Would a search that lacks these starts and steps miss just these words?"""

    def misses(word: Traits) -> bool:
        return not any(map(blocked.isdisjoint, word.needs))

    # Words of one letter often have code of their own.
    return (
        all(misses(w) for w in missed if len(w.word) > 1)
        and any(len(w.word) > 1 for w in missed)
        and not any(misses(w) for w in found if len(w.word) > 1)
    )


def _missing_direction(missed: Words, found: Words) -> bool:
    # Losing both ways along one axis has other causes, such as marking a whole column as used.
    corners = product(STEPS[:2], STEPS[2:])
    return any(
        _blocks_exactly({(kind, step) for kind in kinds for step in steps}, missed, found)
        for steps in (*combinations(STEPS, 1), *corners)
        for kinds in (("first step", "later step"), ("first step",), ("later step",))
    )


def _misses_edge(missed: Words, found: Words) -> bool:
    start, onto, along = "start on", "step onto", "step along"
    return any(
        _blocks_exactly({(kind, edge) for kind in kinds for edge in edges}, missed, found)
        for count in (1, 2, 3, 4)
        for edges in combinations(EDGES, count)
        for kinds in ((start,), (onto,), (start, onto), (onto, along), (start, onto, along))
    )


def _refuses_a_letter(missed: Words, found: Words) -> bool:
    """Misses just the words in which the first letter, or the last but one, comes again."""
    rules: list[Callable[[str], bool]] = [
        lambda word: word[0] in word[1:],
        lambda word: any(a == b for a, b in zip(word, word[2:], strict=False)),
    ]
    return any(not word.dead_ends for word in missed) and any(
        all(rule(w.word) for w in missed) and not any(rule(w.word) for w in found) for rule in rules
    )


def _letters_not_tiles(missed: Words, found: Words) -> bool:
    return _refuses_a_letter(missed, found) or (
        all(word.repeats for word in missed)
        and any(not word.dead_ends and not word.contested and not word.touching for word in missed)
        and any(not word.repeats and len(word.word) > 2 for word in found)
    )


def _gives_up_early(missed: Words, found: Words) -> bool:
    # A search that hears only its last start has tried them all, and overwritten the results.
    return (
        all(word.dead_ends for word in missed)
        and not all(word.from_last_start for word in found)
        and any(not word.contested and not word.touching and word.tries <= SMALL for word in missed)
        and any(word.repeats and not word.dead_ends for word in found)
    )


def _marks_matches(missed: Words, found: Words) -> bool:
    """Marks stay on the tiles that a dead end went through."""
    return (
        all(word.contested for word in missed)
        and any(word.tries <= SMALL for word in missed)
        and any(word.dead_ends and not word.contested for word in found)
        and any(len({path[0] for path in word.paths}) > 1 for word in found)
        and any(word.repeats and not word.dead_ends for word in found)
    )


def _marks_looks(missed: Words, found: Words) -> bool:
    """Marks stay on every tile that was looked at, whatever its letter."""
    return (
        all(word.touching or word.dead_ends or word.contested for word in missed)
        and any(word.touching and not word.dead_ends and len(word.word) < 6 for word in missed)
        and any(word.contested and word.dead_ends for word in missed)
        and any(word.dead_ends for word in found)
    )


def _marks_starts(missed: Words, found: Words) -> bool:
    """Marks stay on every tile that was tried as a start, so no path can go back to one."""
    orders: list[Callable[[Tile], Tile]] = [
        lambda tile: tile,
        lambda tile: (tile[1], tile[0]),
        lambda tile: (-tile[0], -tile[1]),
        lambda tile: (-tile[1], -tile[0]),
    ]
    for order in orders:

        def goes_back(word: Traits, order: Callable[[Tile], Tile] = order) -> bool:
            return all(min(path, key=order) != path[0] for path in word.paths)

        plain = [word for word in missed if not (word.touching or word.dead_ends or word.contested)]
        if plain and all(map(goes_back, plain)) and not any(map(goes_back, found)):
            return True
    return False


def _shared_seen(missed: Words, found: Words) -> bool:
    if _refuses_a_letter(missed, found):
        return False
    return (
        _marks_matches(missed, found) or _marks_looks(missed, found) or _marks_starts(missed, found)
    )


def _needs_spare_tile(missed: Words, found: Words) -> bool:
    return (
        all(word.boxed_in for word in missed)
        and not any(word.boxed_in for word in found)
        and (len({len(word.word) for word in missed}) > 1)
    )


_MISSES: dict[str, Callable[[Words, Words], bool]] = {
    "shared-seen": _shared_seen,
    "letters-not-tiles": _letters_not_tiles,
    "missing-direction": _missing_direction,
    "misses-edge": _misses_edge,
    "gives-up-early": _gives_up_early,
    "needs-spare-tile": _needs_spare_tile,
}
_MANNERS = ("constant-answer", "board-modified", "state-kept", "not-a-bool")


def _question(answer: Answer) -> Question:
    board, word = answer.arguments
    return to_letters(board), word


def _search_mistakes(first_calls: list[Answer]) -> list[str]:
    sorts: dict[tuple[bool, bool], list[Question]] = defaultdict(list)
    for answer in first_calls:  # By the right answer, and then the student's.
        sorts[answer.expected, bool(answer.actual)].append(_question(answer))
    claimed, denied = sorts[False, True], sorts[False, False]
    named = list(_broken_rules(claimed, denied)) if claimed else []
    if claimed and not named and not sorts[True, False] and _stays_put(claimed, denied):
        named = [REUSE]
    if sorts[True, False]:
        missed, found = ([traits(*q) for q in sorts[True, said]] for said in (False, True))
        fitting = [name for name, fits in _MISSES.items() if fits(missed, found)]
        # A slip that we do not know, and that claims words, may well be what misses them too.
        if len(fitting) == 1 and (named or not claimed):
            named += fitting
        elif any(not (word.dead_ends or word.contested or word.touching) for word in missed):
            return []  # Nor does a bent rule explain why an easy word was missed.
    return named


def _keeps_state(answers: Sequence[Answer]) -> bool:
    """A later call differs from the same call on a fresh module, which is itself steady."""
    later_words = {answer.arguments[1] for answer in answers if not answer.first}
    fresh: dict[Question, set[tuple[bool, bool]]] = defaultdict(set)
    for answer in answers:
        if answer.first and answer.arguments[1] in later_words:
            fresh[_question(answer)].add((answer.answered, bool(answer.actual)))
    later = [
        (fresh.get(_question(a)), (a.answered, bool(a.actual))) for a in answers if not a.first
    ]
    alone = [answer for answer in answers if answer.first]
    mostly_right = sum(bool(a.actual) == a.expected for a in alone) > MOSTLY_RIGHT * len(alone)
    return mostly_right and any(
        first and len(first) == 1 and now not in first for first, now in later
    )


def diagnose(answers: Sequence[Answer]) -> dict[str, bool]:
    """For each mistake that this module knows, whether the answers show it."""
    given = [answer for answer in answers if answer.answered]
    first_calls = [answer for answer in given if answer.first]
    # Two values that split the cases perfectly are right answers, even "True" and "False".
    meanings = {
        (a.actual if isinstance(a.actual, str) else bool(a.actual), a.expected) for a in first_calls
    }
    in_code = len(meanings) == len({a for a, _ in meanings}) == len({e for _, e in meanings}) == 2
    named = []
    if in_code or all(bool(answer.actual) == answer.expected for answer in first_calls):
        if len(given) == len(answers) and any(type(answer.actual) is not bool for answer in given):
            named.append("not-a-bool")
    elif len({bool(answer.actual) for answer in first_calls}) > 1:
        named += _search_mistakes(first_calls)
    elif len(given) == len(answers) and len({answer.expected for answer in given}) > 1:
        named.append("constant-answer")
    if any(answer.changed_arguments for answer in given):
        named.append("board-modified")
    if _keeps_state(answers):
        named.append("state-kept")
    return {name: name in named for name in (*_MISSES, *RELAXATIONS, "stops-short", *_MANNERS)}
