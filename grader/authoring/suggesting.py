"""Find cases that catch the submissions which pass everything and are wrong all the same."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import combinations, count
from typing import TypeVar

from grader import parallel
from grader.authoring import screening, searching
from grader.authoring.searching import Search
from grader.execution.unit import Job, Run
from grader.exercise import spelling
from grader.exercise.fixtures import FixtureReader
from grader.exercise.model import Case, Group
from grader.explaining import trials
from grader.intake.submission import Submission
from grader.judging.grades import Example
from grader.judging.key import Answered, AnswerKey
from grader.judging.verdicts import Judge

T = TypeVar("T")
GROUP = "suggested"
MOST_FOR_AN_EXACT_COVER = 14
BATCHES_SCREENED_TOGETHER = 20
FEWEST_TO_OUTVOTE = 2
"""One student is no majority, or a teacher could never search a single file."""
FEWEST_TO_OUTVOTE_A_GENERATOR = 3
"""An input from the teacher's own `generate` hook is fair, so it takes more to doubt it."""


@dataclass(frozen=True)
class Dispute:
    """An input on which most of those who pass a function's cases differ from the reference."""

    example: Example
    differing: int
    out_of: int


@dataclass
class Suggestions:
    unsearched: list[str]
    searched: dict[str, int] = field(default_factory=dict)
    """For each function, how many submissions pass all of its cases."""
    cases: list[tuple[Example, list[str]]] = field(default_factory=list)
    """Each with the students it catches."""
    left_out: list[Dispute] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class _Program:
    job: Job
    students: list[str]
    failed: list[Case]


_Suspects = dict[_Program, list[Answered]]


def fewest(catches: list[set[int]]) -> list[int]:
    """The positions of as few sets as cover them all, earlier ones preferred."""
    everyone = set().union(*catches)
    useful = [
        i
        for i, own in enumerate(catches)
        if not any(own < other or (own == other and j < i) for j, other in enumerate(catches))
    ]
    if len(useful) <= MOST_FOR_AN_EXACT_COVER:
        covers = (c for size in range(len(useful) + 1) for c in combinations(useful, size))
        return list(next(c for c in covers if set().union(*(catches[i] for i in c)) == everyone))
    chosen = []
    while everyone:
        chosen.append(max(useful, key=lambda i: len(catches[i] & everyone)))
        everyone -= catches[chosen[-1]]
    return chosen


def _judging(group: Group) -> object:
    return group.checks, group.compare, group.forbid, group.require, group.tests


def by_group(key: AnswerKey, cases: list[Case]) -> dict[str, list[Case]]:
    """Where to write each case so that it is judged as it was in the search.

    That is `suggested`, or `suggested-2` and so on if that group judges in another way.
    """
    taken = {group.name.lower(): _judging(group) for group in key.groups}
    placed = defaultdict(list)
    for case in cases:
        wanted = _judging(case.group)
        names = (GROUP if number == 1 else f"{GROUP}-{number}" for number in count(1))
        placed[next(name for name in names if taken.setdefault(name, wanted) == wanted)].append(
            case
        )
    return placed


def _as_it_will_run(key: AnswerKey, case: Case) -> list[Case]:
    """A suggested case may run in every orientation, and so catch more."""
    exercise, (name,) = key.exercise, by_group(key, [case])
    existing = [each for each in key.cases if each.group.name == name]
    turned = any(e.orientation for e in existing) if existing else "orientations" in exercise.hooks
    if turned and exercise.hooks_for(case.steps[0]):
        return FixtureReader(exercise).turn(case)
    return [case]


@dataclass
class _Poll:
    """Searches one function of the programs that pass all of its cases."""

    key: AnswerKey
    run: Run
    search: Search
    programs: list[_Program]
    at_once: int
    disputes: list[Dispute] = field(default_factory=list)
    _uncleared: dict[str, set[_Program]] = field(default_factory=dict)
    """For each input that has been screened, the programs that may get it wrong."""

    def _each(self, work: Callable[[_Program], T], programs: list[_Program]) -> dict[_Program, T]:
        done = parallel.each(work, programs, self.at_once, "student")
        return dict(zip(programs, done, strict=True))

    @cached_property
    def _electorates(self) -> list[tuple[set[_Program], int]]:
        """All who are searched, and those with full marks, each with its number of students."""
        groups = set(self.programs), {each for each in self.programs if not each.failed}
        return [(voters, sum(len(each.students) for each in voters)) for voters in groups]

    def _majority(self, differing: list[_Program]) -> tuple[int, int] | None:
        """How many students differ, and out of how many, if they outvote the reference."""
        generated = self.search.inputs.generated
        least = FEWEST_TO_OUTVOTE_A_GENERATOR if generated else FEWEST_TO_OUTVOTE
        for voters, everyone in self._electorates:
            against = sum(len(each.students) for each in differing if each in voters)
            if against >= least and 2 * against > everyone:
                return against, everyone
        return None

    def _is_disputed(self, example: Example, differing: list[_Program]) -> bool:
        if majority := self._majority(differing):
            self.disputes.append(Dispute(example, *majority))
        return majority is not None

    def _suspects(self, running: Callable[[], list[_Program]]) -> Iterator[_Suspects]:
        """For each batch in turn, the inputs that each program still running may get wrong."""
        numbers = range(self.search.batch_count)
        for start in numbers[::BATCHES_SCREENED_TOGETHER]:
            together = numbers[start : start + BATCHES_SCREENED_TOGETHER]
            screens = [screening.Screen(self.search.batch(number)) for number in together]
            found = self._each(partial(self._screened, screens), running())
            unscreened = set(self.programs) - found.keys()
            for index, number in enumerate(together):
                for case, _ in self.search.batch(number):
                    self._uncleared[case.input] = set(unscreened)
                for program, batches in found.items():
                    for case, _ in batches[index]:
                        self._uncleared[case.input].add(program)
                yield {program: found[program][index] for program in running()}

    def _screened(self, screens: list[screening.Screen], program: _Program) -> list[list[Answered]]:
        return screening.suspects(self.run, program.job, screens)

    def _worth_running(self, suspects: _Suspects, caught: Container[_Program]) -> _Suspects:
        """A program that is caught already matters only where its vote could make a majority."""
        suspected = defaultdict(list)
        for program, pairs in suspects.items():
            for case, _ in pairs:
                suspected[case].append(program)
        contested = {case for case, programs in suspected.items() if self._majority(programs)}
        return {
            program: [pair for pair in pairs if program not in caught or pair[0] in contested]
            for program, pairs in suspects.items()
        }

    def _first_differences(self) -> dict[_Program, Example]:
        """All programs get each batch together, so that a disputed input hides no real fault."""
        first: dict[_Program, Example] = {}
        slow_batches = dict.fromkeys(self.programs, 0)

        def running() -> list[_Program]:
            return [p for p in self.programs if slow_batches[p] < searching.MOST_SLOW_BATCHES]

        for suspects in self._suspects(running):
            left = self._worth_running(suspects, first)
            results = self._each(partial(self._on_batch, left), [p for p in left if left[p]])
            differing, examples = defaultdict(list), {}
            for program, (found, slow) in results.items():
                if slow:
                    slow_batches[program] += 1
                for example in found:
                    differing[example.case].append(program)
                    examples[example.case] = example
            fair = {
                case for case, e in examples.items() if not self._is_disputed(e, differing[case])
            }
            for program, (found, _) in results.items():
                if smallest := self.search.smallest(e for e in found if e.case in fair):
                    first.setdefault(program, smallest)
            if all(program in first for program in running()):
                break
        return first

    def _on_batch(self, inputs: _Suspects, program: _Program) -> tuple[list[Example], bool]:
        return self.search.differences(program.job, inputs[program])

    def _failures(self, pairs: list[Answered], program: _Program) -> list[Example]:
        """Shrinking often ends at an input that was screened, which need not be run again."""
        left = [pair for pair in pairs if program in self._uncleared.get(pair[0].input, {program})]
        return trials.failures(self.run, program.job, left) if left else []

    def _catches(self, examples: list[Example]) -> list[tuple[Example, list[_Program]]]:
        """Those that are not disputed, the smallest first, each with all who would fail it."""
        exercise = self.key.exercise
        examples = sorted(
            {example.case.input: example for example in examples}.values(),
            key=lambda example: spelling.size(exercise, example.case),
        )
        origin = {
            case: index
            for index, example in enumerate(examples)
            for case in _as_it_will_run(self.key, example.case)
        }
        if not origin:
            return []
        pairs = trials.answered(exercise, self.run, list(origin))
        caught: list[list[_Program]] = [[] for _ in examples]
        failures = self._each(partial(self._failures, pairs), self.programs)
        for program, found in failures.items():
            for index in {origin[failure.case] for failure in found}:
                caught[index].append(program)
        return [pair for pair in zip(examples, caught, strict=True) if not self._is_disputed(*pair)]

    def cases(self) -> list[tuple[Example, list[str]]]:
        if not self.programs:
            return []
        first = self._first_differences()
        shrunk = self._each(lambda p: self.search.shrunk(p.job, first[p]), list(first))
        fair = self._catches(list(shrunk.values()))
        # Shrinking may have led to a disputed input, from one that was not.
        caught = {program for _, programs in fair for program in programs}
        fair += self._catches([first[program] for program in first if program not in caught])
        chosen = fewest([set(map(self.programs.index, programs)) for _, programs in fair])
        return [(fair[i][0], sorted(s for p in fair[i][1] for s in p.students)) for i in chosen]


def _programs(
    key: AnswerKey, run: Run, submissions: list[Submission], at_once: int
) -> list[_Program]:
    """Students who handed in the same files share one program."""
    judge, authors = Judge(key), defaultdict(list)
    for submission in submissions:
        if submission.files:
            authors[(*submission.files.items(), *submission.data.items())].append(submission)

    def graded(alike: list[Submission]) -> _Program:
        job = key.job_of(alike[0])
        outcome, failed = run(job), list(key.cases)
        if not outcome.fault:
            judged = zip(key.cases, judge(outcome.transcripts), strict=True)
            failed = [case for case, judgement in judged if not judgement.passed]
        return _Program(job, [each.handin.person.student for each in alike], failed)

    return parallel.each(graded, list(authors.values()), at_once, "student")


def suggest(
    key: AnswerKey, run: Run, submissions: list[Submission], tries: int, at_once: int
) -> Suggestions:
    programs = _programs(key, run, submissions, at_once)
    searches = searching.of_functions(key, run, tries)
    found = Suggestions(searching.unsearched(key, searches))
    for name, search in searches.items():
        able = [p for p in programs if not any(name in case.names for case in p.failed)]
        poll = _Poll(key, run, search, able, at_once)
        found.searched[name] = sum(len(program.students) for program in able)
        found.cases += poll.cases()
        if poll.disputes:
            found.left_out.append(
                min(poll.disputes, key=lambda d: spelling.size(key.exercise, d.example.case))
            )
    return found
