"""Mend work with lines from the nearest right solutions, where no small edit does it.

These tries put right code beside a student's. So they come after scoring, in processes of their
own, and nothing that they print, raise or return is kept.
"""

import functools
import hashlib
import json
from collections.abc import Callable
from dataclasses import replace

from grader.common import rewriting, text
from grader.exercise.model import Case, Check, Comparison
from grader.explaining.repair import screening
from grader.explaining.repair.confirming import Cases, Version
from grader.explaining.repair.lenders import Lenders, Names
from grader.explaining.repair.screening import StepAllowance
from grader.explaining.repair.search import LEAST_STEPS, FixSearch
from grader.judging.grades import Fix
from grader.protocol import tries

PANEL_CASES = 6
"""Of failing cases, and of passing ones."""
GENERATED_ON_PANEL = 15
MOST_NARROWINGS = 2
NARROWING_SECONDS = 5


def lines_changed(before: str, after: str) -> int:
    return sum(
        max(each.end - each.start, len(each.lines)) for each in rewriting.changes(before, after)
    )


def _question(case: Case) -> tries.Question:
    """The worker sends arguments, files and printed text only where they count."""
    fields = ["error_types", "arguments", "files", "printed"]
    if case.group.checks & {Check.VALUE, Check.TRUTH}:
        fields.append("value")
    if Check.MESSAGE in case.group.checks:
        fields.append("error_text")
    return case.input, fields


class BorrowingSearch(FixSearch):
    """The same search, part by part, with its edits taken from right solutions.

    Its job has a `chosen_file`, which is the one to change.
    """

    def borrow(self, lenders: Lenders, partial: Fix | None) -> Fix | None:
        """Mend what can be mended, going on from a fix of some of the functions."""
        self._lenders, start = lenders, self._confirmation.start
        if partial and partial.only and partial.file == self._job.chosen_file:
            tried = self._confirmation.tried
            begun = self._kept(start, partial.fixed, lambda: tried(partial.file, partial.fixed, ()))
            start = begun or start
        self._shapes = lenders.shapes(replace(self._job, files=start.files))
        if not all(self._shapes.values()):
            start = self._kept(start, tries.TO_LOAD, lambda: self._loading(start)) or start
            self._shapes = lenders.shapes(replace(self._job, files=start.files))
        best = self._each_part_mended(start)
        return None if best is start else self._confirmation.fix(best)

    def _loading(self, version: Version) -> Version | None:
        """Make the likeliest repair of a syntax error or a misnamed function, to go on from it."""
        cases = self._key.cases
        lost = (i for i in self._order if not self._shapes[tuple(sorted(cases[i].names))])
        _, edits = self._screening(version).survey([next(lost)])
        repairs = (e for e in edits if (e.kind, e.file) == (tries.TO_LOAD, self._job.chosen_file))
        repaired = next((self._with(version, edit) for edit in repairs), None)
        return repaired if repaired and repaired.failed <= version.failed else None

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
        self._allowance, self._whole_runs = StepAllowance(LEAST_STEPS), 0
        job, cases = replace(self._job, files=version.files), self._key.cases
        own = frozenset(index for index in wanted if tuple(sorted(cases[index].names)) == names)
        places = self._varied(version.failed & wanted, PANEL_CASES)
        panel = [cases[i] for i in places + self._varied(own - version.failed, PANEL_CASES)]
        for function in sorted({call.function for case in panel for call in case.calls}):
            generated = self._confirmation.generated.of(function)
            panel += [case for case, _ in generated[:GENERATED_ON_PANEL]]
        # The worker wants the very same answers. Where less will do, trimming takes the rest back.
        is_lenient = any(case.group.compare != Comparison() or case.matches for case in panel)
        failing = {name for index in version.failed & self._visible for name in cases[index].names}
        tested = {name for index in self._visible for name in cases[index].names}
        settled = sorted(tested - failing)
        fallback = None
        for _ in range(MOST_NARROWINGS):
            asked = tries.borrowing(names, settled, right, list(map(_question, panel)), is_lenient)
            (reply,) = screening.tried(self._run, job, [asked], NARROWING_SECONDS)
            most, edits = tries.read_survey(screening.value_of(reply), job.files)
            missed: Cases = frozenset()
            for edit in (edit for edit in edits if edit.file == job.chosen_file):
                found = self._with(version, edit)
                if not found or (missed := found.failed & wanted):
                    break
                if found.failed <= version.failed and self._confirmation.agrees(found):
                    found = self._trimmed(found)
                    texts = (text.decode(each.files[edit.file]) for each in (version, found))
                    if is_lenient and lines_changed(*texts) > most:
                        break
                    if not found.failed & self._hidden_like(wanted):
                        return found
                    fallback = fallback or found
            unasked = frozenset(index for index in missed if cases[index] not in panel)
            if not unasked:
                break
            panel[:0] = [cases[index] for index in self._varied(unasked, 2)]
        return fallback
