"""Mend work with lines from the nearest right solutions, where no small edit does it.

These tries put right code beside a student's. So they come after scoring, in processes of their
own, and nothing that they print, raise or return is kept.
"""

import functools
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.common import text
from grader.explaining.repair import narrowing
from grader.explaining.repair.confirming import Cases, Version
from grader.explaining.repair.lenders import Lenders, Names, read_only
from grader.explaining.repair.narrowing import Chosen
from grader.explaining.repair.screening import EditScreening, StepAllowance
from grader.explaining.repair.search import FixSearch
from grader.judging.grades import Fix
from grader.protocol import tries
from grader.protocol.tries import Candidate

STEPS_PER_LENDER = 1_500_000
PANEL_CASES = 5
"""Of failing cases, and of passing ones."""
MOST_NARROWINGS = 2
TRIES_WORTH_A_PROCESS = 60
"""With more than this, it pays to try one case first and the others in a second job."""


class BorrowingSearch(FixSearch):
    """The same search, part by part, with its edits taken from right solutions.

    Its job has a `chosen_file`, which is the one to change.
    """

    def borrow(self, lenders: Lenders, partial: Fix | None) -> Fix | None:
        """Mend what can be mended, going on from a fix of some of the functions."""
        self._lenders, self._shapes = lenders, lenders.shapes(self._job)
        start = self._confirmation.start
        if partial and partial.only and partial.file == self._job.chosen_file:
            tried = self._confirmation.tried
            begun = self._kept(start, partial.fixed, lambda: tried(partial.file, partial.fixed, ()))
            start = begun or start
        best = self._each_part_mended(start)
        return None if best is start else self._confirmation.fix(best)

    def _kept(
        self, version: Version, subject: str, search: Callable[[], Version | None]
    ) -> Version | None:
        """Remember each lender's search by itself, so that a regrade repeats only what changed."""
        file = self._job.chosen_file

        def stored() -> str:
            found = search()
            return json.dumps(found and [text.decode(found.files[file]), sorted(found.failed)])

        digest = hashlib.sha256(ascii(subject).encode()).hexdigest()
        about = f"borrow {digest} {sorted(version.failed)} {text.decode(version.files[file])!a}"
        if not (found := json.loads(self._lenders.remember(self._job, about, stored))):
            return None
        files = {**version.files, file: found[0].encode(errors="replace")}
        return Version(files, frozenset(found[1]), file, (tries.BORROWED,))

    def _mended(self, version: Version, wanted: Cases, most_edits: int) -> Version | None:
        names = tuple(sorted(self._key.cases[min(version.failed & wanted)].names))
        fallback = None
        for right in self._lenders.nearest(names, self._shapes[names]):
            search = functools.partial(self._from_one, version, wanted, names, right)
            found = self._kept(version, f"{names} {right}", search)
            if found and not found.failed & self._hidden_like(wanted):
                return found
            fallback = fallback or found
        return fallback

    def _from_one(
        self, version: Version, wanted: Cases, names: Names, right: str
    ) -> Version | None:
        """Mend the wanted cases with one solution's lines, changing at most half of the code."""
        self._allowance, self._whole_runs = StepAllowance(STEPS_PER_LENDER), 0
        job = replace(self._job, files=version.files)
        (reply,) = read_only(self._run, job, [tries.comparison(names, job.functions, right)])
        size, differences = tries.read_survey(reply, job.files)
        screening = EditScreening(self._key, self._run, job, self._allowance, self._reference_steps)
        failing = self._varied(version.failed & wanted, PANEL_CASES)
        panel = failing + self._varied(wanted - version.failed, PANEL_CASES)

        def edit_of(chosen: Chosen) -> Candidate:
            changes = tuple(change for i in chosen for change in differences[i].changes)
            return Candidate(job.chosen_file, tries.BORROWED, changes)

        def passing(sets: Sequence[Chosen]) -> list[Chosen]:
            alive = {edit_of(each): each for each in sets if not self._is_spent}
            is_few = len(alive) * len(panel) <= TRIES_WORTH_A_PROCESS
            for cases in [panel] if is_few else [panel[:1], panel[1:]]:
                failures = screening.failures(list(alive), cases, patient=False)
                alive = {edit: alive[edit] for edit in alive if not failures[edit]}
            return list(alive.values())

        fallback = None
        for _ in range(MOST_NARROWINGS):
            sets = narrowing.passing_sets(len(differences), size // 2, passing)
            sets = [each for each in sets if len(edit_of(each).changes) <= size // 2]
            missed: Cases = frozenset()
            # If the smallest only suits the visible cases, the largest is likeliest to be right.
            for chosen in dict.fromkeys(sets[:1] + sets[-1:]):
                found = self._with(version, edit_of(chosen))
                if not found or (missed := found.failed & wanted):
                    break
                if found.failed <= version.failed and self._confirmation.agrees(found):
                    if chosen != sets[0]:  # The smallest has nothing to spare.
                        found = self._confirmation.trimmed(found)
                    if not found.failed & self._hidden_like(wanted):
                        return found
                    fallback = fallback or found
            if not missed:
                break
            panel[:0] = self._varied(missed, 2)
        return fallback
