"""Pick the file that holds the student's work."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, partial

from grader.common.notes import Note, note
from grader.protocol.kinds import Running
from grader.worker.source import code_traits
from grader.worker.source.bindings import DEFINITIONS, Bindings
from grader.worker.source.sources import Sources, Unusable, base_name, first_of

_MOST_CANDIDATES = 5
_MOST_OTHERS = 3
_STARTER = "starter.py"
_TEST_NAME = re.compile(r"(?i)^tests?(_.*)?\.py$|_tests?\.py$")
_DEFINING = (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.ImportFrom)


@dataclass(frozen=True)
class Definition:
    file: str
    """Where it is written, which is another file for a name that is imported."""
    node: ast.AST | None = None
    """None in code that cannot be parsed."""

    @property
    def is_placeholder(self) -> bool:
        return self.node is not None and code_traits.is_placeholder(self.node)


def mentions_definition(text: str, name: str) -> bool:
    """Whether code that cannot be parsed seems to define the name."""
    return bool(re.search(rf"(?m)^[ \t]*((async +)?def|class) +{name}\b|^{name} *[=:]", text))


class Definitions:
    """Finds which file holds the work on a name, even where that file cannot be parsed."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # Each file is read as a program, since work under its main guard is work too.
        self._code = cache(lambda file: Bindings(sources, file, program=True))
        self._found: dict[tuple[str, str], Definition | None] = {}

    def of(self, file: str, name: str) -> Definition | None:
        """Find where the file's `name` is written, through any imports and aliases."""
        if (file, name) not in self._found:
            self._found[file, name] = None  # Files may import each other in a circle.
            self._found[file, name] = self._search(file, name)
        return self._found[file, name]

    def statements(self, file: str, name: str) -> dict[ast.stmt, list[ast.AST]]:
        """Map each top-level statement that may define the name to its bindings, stars included."""
        code, found = self._code(file), defaultdict(list)
        bindings = code.module(file).bindings
        for binding in sorted([*bindings.get(name, ()), *bindings.get("*", ())], key=code.place):
            if isinstance(code.statement(binding), _DEFINING):
                found[code.top_statement(binding)].append(binding)
        return found

    def _search(self, file: str, name: str) -> Definition | None:
        sources, text = self._sources, self._sources.texts[file]
        if name not in text and "*" not in text and "%run" not in text:
            return None  # A hand-in may hold hundreds of files, which need not all be compiled.
        unread = sources.broken_cells[file].values() if sources.compiles(file) else [text]
        if any(mentions_definition(code, name) for code in unread):
            return Definition(file)
        for bindings in reversed(self.statements(file, name).values()):
            # The branches of an `if` or a `try` may each define it.
            if found := [each for node in bindings if (each := self._made_by(node, file, name))]:
                return max(found, key=lambda each: not each.is_placeholder)
        return None

    def _made_by(self, binding: ast.AST, file: str, name: str) -> Definition | None:
        code = self._code(file)
        match statement := code.statement(binding):
            case ast.ImportFrom(names=aliases):
                original = next((each.name for each in aliases if each.asname == name), name)
                others = [each for each in code.files_of(code.source_of(statement)) if each != file]
                return self.of(others[0], original) if others else None
            case ast.Assign(value=ast.Name(id=other)) | ast.AnnAssign(value=ast.Name(id=other)):
                return self.of(file, other) or Definition(file)
        return Definition(file, statement)


class Ambiguous(Unusable):
    def __init__(self, files: list[str]) -> None:
        super().__init__(note(Running.SEVERAL_FILES, *first_of(files, _MOST_CANDIDATES)))


class _Progress(IntEnum):
    """How far a file has got with one name."""

    ABSENT = auto()
    PLACEHOLDER = auto()
    PRINTS_A_LINE = auto()
    """It may be the answer, or a note that there is none yet."""
    AS_GIVEN = auto()
    ATTEMPTED = auto()


def _code(sources: Sources, file: str) -> str:
    """The file's code in a form that is equal for copies, such as a notebook and its export."""
    try:
        return "".join(ast.dump(statement.node) for statement in sources.checked(file))
    except (Unusable, RecursionError, ValueError):
        return sources.texts[file]


def _fingerprint(sources: Sources, file: str, name: str) -> object:
    """Fingerprint the name's code. Gives None if a cell is broken, as the work may be in it."""
    traits = code_traits.describe(sources, file, [name])
    return None if sources.broken_cells[file] else traits.get("fingerprint")


def _shallowest(files: list[str]) -> list[str]:
    depth = min((file.count("/") for file in files), default=0)
    return [file for file in files if file.count("/") == depth]


class Chooser:
    """Chooses among one submission's files. With no `names`, the exercise is a program."""

    def __init__(self, sources: Sources, names: list[str], file_name: str, starter: str) -> None:
        self._sources, self._names, self._files = sources, names, list(sources.texts)
        self._named = [x for x in self._files if base_name(x).lower() == file_name.lower()]
        self._starter = Sources({_STARTER: starter.encode()})
        self._definitions = Definitions(sources)
        self._code = cache(partial(_code, sources))
        self._fingerprint = cache(_fingerprint)
        self._progress = cache(self._measure)
        self.notes: list[Note] = []
        """They tell which files were passed over, and which names were taken from other files."""

    def choose(self, program: bool) -> tuple[str, dict[str, str]]:
        """Pick the file to grade, and the file of each name that it lacks. Raises `Ambiguous`."""
        if not self._names:
            return self._program(), {}
        first = self._best_for(self._names)
        homes = self._spread(first)
        # A file that cannot be read must not take the names in the other files with it.
        files = dict.fromkeys([first, *homes.values()])
        entry = next((file for file in files if self._sources.compiles(file)), first)
        mains = self._programs() if program else []
        if len(mains) == 1 and all(self._home(mains[0], name) != mains[0] for name in self._names):
            entry = mains[0]
        elsewhere = {
            name: file
            for name, file in homes.items()
            if self._home(file, name) not in ("", self._home(entry, name))
        }
        self.notes += [note(Running.TAKEN_FROM, name, file=x) for name, x in elsewhere.items()]
        return entry, elsewhere

    def _home(self, file: str, name: str) -> str:
        """The file in which this file's `name` is written, if it has one."""
        found = self._definitions.of(file, name)
        return found.file if found else ""

    def _measure(self, file: str, name: str) -> _Progress:
        if not (found := self._definitions.of(file, name)):
            return _Progress.ABSENT
        given = self._fingerprint(self._starter, _STARTER, name)
        # Among several names, one may well be a constant.
        value = getattr(found.node, "value", None)
        is_constant = isinstance(value, ast.Constant) and value.value not in (None, ...)
        if found.is_placeholder and not (len(self._names) > 1 and is_constant):
            prints = found.node and code_traits.printed_lines(found.node)
            is_own_line = prints and self._fingerprint(self._sources, file, name) != given
            return _Progress.PRINTS_A_LINE if is_own_line else _Progress.PLACEHOLDER
        is_unchanged = given and self._fingerprint(self._sources, file, name) == given
        return _Progress.AS_GIVEN if is_unchanged else _Progress.ATTEMPTED

    def _furthest(self, names: list[str]) -> _Progress:
        return max(self._progress(file, name) for file in self._files for name in names)

    def _spread(self, first: str) -> dict[str, str]:
        """Pick a file for each name. That is `first`, unless another has got further with it."""
        homes = dict.fromkeys(self._names, first)

        def lags(name: str) -> bool:
            has = max(self._progress(homes[name], name), _Progress.PLACEHOLDER)
            return self._furthest([name]) > has

        while lagging := list(filter(lags, self._names)):
            file = self._best_for(lagging)
            for name in lagging:
                if self._progress(file, name) == self._furthest([name]):
                    homes[name] = file
                    # What looks like a starter's placeholder may be their answer.
                    if self._home(first, name):
                        self.notes.append(note(Running.ALSO_DEFINED, name, 0, first, file=file))
        return homes

    def _differ(self, one: str, other: str, name: str) -> bool:
        """Whether two files hold different attempts at a name."""
        pair = [self._definitions.of(file, name) for file in (one, other)]
        if not pair[0] or not pair[1] or self._code(pair[0].file) == self._code(pair[1].file):
            return False
        if len(self._names) == 1 or not pair[0].node or not pair[1].node:
            return True
        # Files for different parts of an assignment may both hold a copy of one function.
        mine, theirs = (self._fingerprint(self._sources, file, name) for file in (one, other))
        return not mine or mine != theirs or ast.dump(pair[0].node) != ast.dump(pair[1].node)

    def _best_for(self, names: list[str]) -> str:
        """The file that has got furthest with the most of these names."""
        furthest = self._furthest(names)
        if furthest is _Progress.ABSENT:
            return self._one_of(_shallowest(self._named)) if self._named else self._nearest()
        held = {x: [n for n in names if self._progress(x, n) is furthest] for x in self._files}
        most = max(map(len, held.values()))
        pool = [file for file in self._files if len(held[file]) == most]

        def only_imports(file: str) -> bool:
            """Whether it only imports the work, as a test or a demo does, and so is no attempt."""
            homes = {self._home(file, name) for name in held[file]}
            return file not in homes and not homes.isdisjoint(pool)

        candidates = _shallowest([file for file in pool if file in self._named])
        candidates = candidates or [file for file in pool if not only_imports(file)] or pool
        chosen = candidates[0]
        rivals = [
            (name, file)
            for name in held[chosen]
            for file in self._files
            if file != chosen and name in held[file] and self._differ(chosen, file, name)
        ]
        if any(file in candidates for _, file in rivals):
            raise Ambiguous(candidates)
        if rivals:
            name = rivals[0][0]
            homes = [self._home(file, name) for each, file in rivals if each == name]
            self._pass_over(Running.ALSO_DEFINED, name, chosen, homes)
        behind = [file for file in self._files if set(held[file]) < set(held[chosen])]
        for name in held[chosen] if names == self._names else ():
            if starters := [x for x in behind if name not in held[x] and self._home(x, name) == x]:
                self._pass_over(Running.STARTER_IGNORED, name, chosen, starters)
                break
        return chosen

    def _pass_over(self, kind: Running, name: str, chosen: str, files: list[str]) -> None:
        if files:
            listed = first_of(list(dict.fromkeys(files)), _MOST_OTHERS)
            self.notes.append(note(kind, name, *listed, file=chosen))

    def _one_of(self, files: list[str]) -> str:
        if any(self._code(file) != self._code(files[0]) for file in files[1:]):
            raise Ambiguous(files)
        return files[0]

    def _nearest(self) -> str:
        """Pick the file that best explains the load error that is sure to come."""
        texts, names = self._sources.texts, "|".join(self._names)
        near = [x for x in self._files if re.search(rf"(?i)(def|class) .*({names})", texts[x])]
        return max(near or self._files, key=lambda file: len(texts[file]))

    def _is_starter(self, file: str) -> bool:
        sources = self._sources
        is_read = sources.compiles(file) and not sources.broken_cells[file]
        if is_read and code_traits.describe(sources, file, [], program=True).get("stub"):
            return True
        return self._code(file) == _code(self._starter, _STARTER)

    def _unimported(self) -> list[str]:
        """The files with work in them that are neither a helper nor a test."""
        work = [file for file in self._files if not self._is_starter(file)] or self._files
        own = [x for x in work if x in self._named or not _TEST_NAME.search(base_name(x))] or work
        helpers = {each for file in own for each in self._sources.imported_by(file)}
        return [file for file in own if file in self._named or file not in helpers] or own

    def _programs(self) -> list[str]:
        """The files that could be the program."""
        files = self._unimported()
        return _shallowest([file for file in files if file in self._named]) or files

    def _program(self) -> str:
        chosen = self._one_of(self._programs())
        others = [x for x in self._unimported() if self._code(x) != self._code(chosen)]
        helpers = self._sources.imported_by(chosen)
        starters = [x for x in self._named if x not in (chosen, *helpers) and self._is_starter(x)]
        for kind, files in ((Running.OTHER_PROGRAMS, others), (Running.UNWRITTEN, starters)):
            if files:
                self.notes.append(note(kind, *first_of(files, _MOST_OTHERS), file=chosen))
        return chosen
