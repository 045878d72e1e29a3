"""Search one submission's edits: single ones first, then on from those that pass more cases."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from grader.common import rewriting, text
from grader.explaining.repair.confirming import Cases, Confirmation, Version
from grader.explaining.repair.screening import (
    STEPS_PER_HANG,
    STEPS_PER_TEST,
    EditScreening,
    ReferenceSteps,
    StepAllowance,
)
from grader.judging.grades import Fix
from grader.judging.key import AnswerKey
from grader.protocol import tries
from grader.protocol.job import Job, Run
from grader.protocol.tries import Candidate

MOST_STEPS = 2_000_000
LEAST_STEPS = 1_000_000
"""For each part. A part is the visible cases that use the same functions or classes."""
MOST_PARTS = 12
MOST_EDITS_IN_A_PART = 2
BATCHES = (60, 140, 300, 500, 500)
"""Edits are tried this many at a time, so that a likely fix saves trying the rest."""
SURVEYED_CASES = 6
PANEL_CASES = 4
"""Of failing cases, and of passing ones."""
MOST_ON_PANEL = 24
MOST_LEADS = 2
MOST_WHOLE_RUNS = 8
MOST_OVERFITTED = 3
"""So many edits may pass the visible cases and fail hidden ones before the search gives up."""
STEPS_PER_WHOLE_CASE = 200
MOST_TRIMS = 12


class FixSearch:
    def __init__(
        self,
        key: AnswerKey,
        run: Run,
        job: Job,
        order: Sequence[int],
        reference_steps: ReferenceSteps,
        confirmation: Confirmation,
    ) -> None:
        """`order` holds the visible cases, simplest first."""
        self._key, self._run, self._job, self._order = key, run, job, order
        self._reference_steps, self._confirmation = reference_steps, confirmation
        self._visible = frozenset(order)
        self._allowance = StepAllowance(MOST_STEPS)
        self._whole_runs = 0

    def fix(self) -> Fix | None:
        """Find edits that mend the submission."""
        best = self._each_part_mended(self._confirmation.start)
        return self._confirmation.fix(self._trimmed(best)) if best.file else None

    def _screening(self, version: Version) -> EditScreening:
        job = replace(self._job, files=version.files)
        return EditScreening(self._key, self._run, job, self._allowance, self._reference_steps)

    def _trimmed(self, version: Version) -> Version:
        """Take back, one at a time, each change that the version does as well without."""
        file, start = version.file, self._confirmation.start
        before, after = text.decode(start.files[file]), text.decode(version.files[file])
        kept = rewriting.changes(before, after)

        def without(change: rewriting.LineChange) -> str:
            return rewriting.made(before, [each for each in kept if each != change])

        changes = kept[:MOST_TRIMS] if len(kept) > 1 else []
        undoing = {Candidate(file, "", ((0, len(after), without(c)),)): c for c in changes}
        mended = self._varied(start.failed - version.failed, SURVEYED_CASES)
        for edit in _passing(self._screening(version).failures(list(undoing), mended)):
            smaller = self._confirmation.tried(file, without(undoing[edit]), version.kinds)
            if smaller.failed <= version.failed and self._confirmation.agrees(smaller):
                version = smaller
                kept.remove(undoing[edit])
        return version

    def _each_part_mended(self, best: Version) -> Version:
        parts = [part for part in self._parts() if part & best.failed][:MOST_PARTS]
        for part in parts:
            if best.failed & part:
                # A function that is past mending must not use up the others' share.
                self._allowance = StepAllowance(max(LEAST_STEPS, MOST_STEPS // len(parts)))
                self._whole_runs = 0
                # What passes already has to go on passing.
                wanted = part | (self._visible - best.failed)
                best = self._mended(best, wanted, MOST_EDITS_IN_A_PART) or best
        return best

    def _parts(self) -> list[Cases]:
        """The visible cases by the names that they use, simplest first."""
        parts: dict[frozenset[str], set[int]] = defaultdict(set)
        for index in sorted(self._visible):
            parts[frozenset(self._key.cases[index].names)].add(index)
        # A part with fewer names is simpler. One with none is a program, which may use them all.
        in_order = sorted(parts, key=lambda names: (not names, len(names)))
        return [frozenset(parts[names]) for names in in_order]

    @property
    def _is_spent(self) -> bool:
        return self._allowance.is_spent or self._whole_runs >= MOST_WHOLE_RUNS

    def _varied(self, cases: Cases, most: int) -> list[int]:
        """Simple cases, taken in turn from each group and each answer."""
        kinds: dict[object, list[int]] = defaultdict(list)
        families = set()
        for index in (index for index in self._order if index in cases):
            case, expected = self._key.answered[index]
            if case.family not in families:
                families.add(case.family)
                kinds[case.group.name, expected].append(index)
        turns = zip_longest(*kinds.values())
        return [index for turn in turns for index in turn if index is not None][:most]

    def _mended(self, version: Version, wanted: Cases, most_edits: int) -> Version | None:
        """A version that passes all the wanted cases."""
        if self._is_spent:
            return None
        leads: dict[Candidate, float] = {}
        tried: dict[Candidate, Version] = {}
        fallback = None
        for found in islice(self._candidates(version, wanted, leads, tried), MOST_OVERFITTED):
            hidden = (found.failed - self._visible) & self._hidden_like(wanted)
            if not hidden:
                return found
            if hidden <= version.failed:  # An edit that breaks a case is no fix.
                fallback = fallback or found
        if fallback or most_edits == 1:
            return fallback
        for edit in sorted(leads, key=leads.__getitem__)[:MOST_LEADS]:
            lead = tried.get(edit) or self._with(version, edit)
            if lead and len(lead.failed & wanted) < len(version.failed & wanted):
                if not lead.failed & wanted:  # It needed more steps than screening allows.
                    is_fix = lead.failed <= version.failed and self._confirmation.agrees(lead)
                    return lead if is_fix else None
                found_next = self._mended(lead, wanted, most_edits - 1)
                if found_next and found_next.failed <= version.failed:
                    return found_next
        return None

    def _hidden_like(self, wanted: Cases) -> Cases:
        """The hidden cases, but for those of functions that are not being mended."""
        cases = self._key.cases
        others = {name for index in self._visible - wanted for name in cases[index].names}
        hidden = range(len(self._visible), len(cases))
        return frozenset(index for index in hidden if others.isdisjoint(cases[index].names))

    def _candidates(
        self,
        version: Version,
        wanted: Cases,
        leads: dict[Candidate, float],
        tried: dict[Candidate, Version],
    ) -> Iterator[Version]:
        """Each single edit that passes the wanted cases.

        Those that only seem to pass more go into `leads`, with the share that they fail.
        """
        screening = self._screening(version)
        failing, edits = screening.survey(self._varied(version.failed & wanted, SURVEYED_CASES))
        target, passing = failing[0], self._varied(wanted - version.failed, PANEL_CASES)
        gate, panel = self._opposite(target, wanted - version.failed), failing[1 : 1 + PANEL_CASES]
        panel += [index for index in passing if index not in gate]
        if version.file:  # A fix is a change to one file.
            edits = [edit for edit in edits if edit.file == version.file]
        stumbling_cases: list[int] = []  # Those that earlier edits failed in a whole run.
        for size in BATCHES:
            if self._is_spent:
                return
            batch, edits = edits[:size], edits[size:]
            alive = _passing(screening.failures(batch, [target], patient=False))
            alive = _passing(screening.failures(alive, gate))
            failures = screening.failures(alive[:MOST_ON_PANEL], panel)
            partly = (edit for edit in failures if failures[edit] and edit not in screening.endless)
            leads.update({edit: 1 + failures[edit] for edit in partly})
            alive = _passing(failures) + alive[MOST_ON_PANEL:]
            unmet = list(stumbling_cases)
            while alive and not self._is_spent:
                if unmet:
                    failures, unmet = screening.failures(alive, unmet), []
                    leads.update({edit: 1 for edit, count in failures.items() if count})
                    alive = _passing(failures)
                elif found := self._with(version, edit := alive.pop(0)):
                    tried[edit] = found
                    if not (missed := found.failed & wanted):
                        if self._confirmation.agrees(found):
                            yield found
                        continue
                    if len(missed) < len(version.failed & wanted):
                        leads[edit] = len(missed) / len(wanted)
                    unmet = self._varied(missed, 2)
                    stumbling_cases += unmet

    def _opposite(self, target: int, passing: Cases) -> list[int]:
        """A passing case with another answer. Most edits that pass one case pass it blindly."""
        expected = self._key.expected
        others = (i for i in self._order if i in passing and expected[i] != expected[target])
        like = self._key.cases[target].names
        return sorted(others, key=lambda index: self._key.cases[index].names != like)[:1]

    def _with(self, version: Version, edit: Candidate) -> Version | None:
        """Make the edit in the file, and run every case as grading does."""
        if self._is_spent:
            return None
        edited = tries.changed(text.decode(version.files[edit.file]), edit.changes)
        found = self._confirmation.tried(edit.file, edited, (*version.kinds, edit.kind))
        self._whole_runs += 1
        self._allowance.steps -= STEPS_PER_WHOLE_CASE * len(self._key.cases)
        self._allowance.steps -= STEPS_PER_TEST * sum(bool(case.test) for case in self._key.cases)
        if found.ran_out:
            self._allowance.steps -= STEPS_PER_HANG
        return found


def _passing(failures: dict[Candidate, int]) -> list[Candidate]:
    return [edit for edit, count in failures.items() if not count]
