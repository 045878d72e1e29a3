"""The likely repairs of text that does not compile."""

import difflib
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from grader.common.text import lines_of
from grader.protocol.tries import TO_LOAD, Change
from grader.worker.repair.edits.code import indent_of
from grader.worker.repair.edits.edit import Edit

_MOST_COMPILES = 400
_MOST_REPAIRS = 12
_MOST_FAULTS = 12
_BRANCHES = 3
_PARTNERS = {"(": ")", "[": "]", "{": "}"}
_PASTED = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u2013\u2212", "\"\"'' --", "\u200b\ufeff")
_HEADER = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
# Each pattern is tried at each place where it matches, and then at all of them.
_REWRITES = (
    (r"\belse\s*if\b|\belsif\b", "elif"),
    (r"(?<![=!<>+\-*/%|&])=(?!=)", "=="),
    (r"=<", "<="),
    (r"=>", ">="),
    (r"<>|=!|!==", "!="),
    (r"===", "=="),
    (r"([<>=!+\-*]) =", r"\1="),
    (r"\s*&&\s*", " and "),
    (r"\s*\|\|\s*", " or "),
    (r"!(?!=)", "not "),
    (r"\+\+", " += 1"),
    (r"--$", " -= 1"),
    (r"\bprint\s+([^(\s].*)", r"print(\1)"),
    (r"\bexcept (\w+), (\w+)", r"except \1 as \2"),
    (r"\belse\b(?=\s*[^:\s].*:)", "elif"),
    (r"\belse\b.+:", "else:"),
    (r"\belif\s*:", "else:"),
    *(
        (rf"\b{word.title()}\b", word)
        for word in ("if", "elif", "else", "for", "while", "def", "return")
    ),
    (r"\b(retrun|retun|reutrn|retrn)\b", "return"),
    (r"\bis (not )?in\b", r"\1in"),
    (r"^(\s*)(?=\w+\(.*\):$)", r"\1def "),
    (r"^(\s*def \w+):", r"\1():"),
    (r"^(\s*)//", r"\1#"),
    (r"\b0+(?=[1-9])", ""),
    (r"[;:,.]$", ""),
    (r";$", ":"),
)


@dataclass(frozen=True)
class _Draft:
    """The file with some of its faults repaired."""

    lines: list[str]
    fault: SyntaxError
    ways: tuple[int, ...] = ()
    """Which of the attempts was taken at each fault."""

    @property
    def switches(self) -> int:
        """A fault that is repeated most likely needs the same repair each time."""
        return sum(a != b for a, b in pairwise(self.ways))


def repairs(text: str) -> list[Edit]:
    """Edits after which text that did not compile does, likeliest first.

    A repair is kept if the compiler then gets further, so a file with several faults is repaired
    one fault at a time.
    """
    lines = lines_of(text)
    first = _fault(lines)
    if first is None:
        return []
    found: list[Edit] = []
    tried = {text}
    waiting = [_Draft(lines, first)]
    while waiting and len(found) < _MOST_REPAIRS and len(tried) < _MOST_COMPILES:
        draft = min(waiting, key=lambda each: (each.switches, -len(each.ways)))
        waiting.remove(draft)
        further = []
        for way, attempt in enumerate(_attempts(draft.lines, draft.fault)):
            if len(tried) >= _MOST_COMPILES or (whole := "".join(attempt)) in tried:
                continue
            tried.add(whole)
            left, ways = _fault(attempt), (*draft.ways, way)
            if left is None:
                line = [a == b for a, b in zip(lines, attempt, strict=True)].index(False) + 1
                cost = _Draft(attempt, first, ways).switches
                found.append(Edit(tuple(_changes(lines, attempt)), line, TO_LOAD, cost))
            elif _is_further(left, draft.fault) and len(ways) < _MOST_FAULTS:
                further.append(_Draft(attempt, left, ways))
        further.sort(key=lambda each: each.fault.lineno == draft.fault.lineno)
        waiting += further[:_BRANCHES]
    return sorted(found, key=lambda edit: edit.cost)[:_MOST_REPAIRS]


def _fault(lines: list[str]) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile("".join(lines), "<repair>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("unreadable")
    return None


def _is_further(new: SyntaxError, old: SyntaxError) -> bool:
    # Faults in quotes, brackets and characters are reported before others on earlier lines.
    is_early = re.search("unterminated|unmatched|never closed|not match|character", old.msg)
    return (new.lineno or 0) > (old.lineno or 0) or (
        new.msg != old.msg
        and (bool(is_early) or (new.lineno == old.lineno and (new.offset or 0) > (old.offset or 0)))
    )


def _changes(old: list[str], new: list[str]) -> Iterator[Change]:
    for start, before, after in zip(accumulate(map(len, old), initial=0), old, new, strict=False):
        if before != after:
            for tag, a, b, c, d in difflib.SequenceMatcher(None, before, after).get_opcodes():
                if tag != "equal":
                    yield start + a, start + b, after[c:d]


def _attempts(lines: list[str], fault: SyntaxError) -> Iterator[list[str]]:
    """Copies of the lines, of the same number, that may be rid of the fault."""
    if not lines:
        return
    row = min(fault.lineno or 1, len(lines)) - 1
    if "character" in fault.msg:
        yield [*lines[:row], lines[row].translate(_PASTED), *lines[row + 1 :]]
        yield [line.translate(_PASTED) for line in lines]
    above = [index for index in range(row) if _split(lines[index])[0].strip()]
    if isinstance(fault, IndentationError) or "outside" in fault.msg:
        yield from _indentations(lines, row, above)
        return
    for index in (row, *above[-1:]):
        body, rest = _split(lines[index])
        for mended in _rewritten(body, fault.msg):
            yield [*lines[:index], mended + rest, *lines[index + 1 :]]
    yield from _indentations(lines, row, above)


def _masked(line: str) -> str:
    """The line with underscores in place of its strings."""
    return re.sub(_STRING, lambda found: "_" * len(found[0]), line)


def _split(line: str) -> tuple[str, str]:
    """A line's code, and its comment and ending."""
    end = len(_masked(line).partition("#")[0].rstrip())
    return line[:end], line[end:]


def _rewritten(body: str, message: str) -> Iterator[str]:
    masked = _masked(body)
    if "unterminated" in message:
        end = len(body.rstrip("):,]"))
        for quote, other in ("\"'", "'\""):
            yield from (body[:at] + quote + body[at:] for at in range(end, len(body) + 1))
            yield quote.join(body.rsplit(other, 1))
            yield re.sub(rf"(?<=\w){quote}(?=\w)", rf"\\{quote}", body)
        return
    if _HEADER.match(body) and not body.endswith(":"):
        yield body + ":"
    for pattern, new in _REWRITES:
        places = [m for m in re.finditer(pattern, body) if masked[m.start() : m.start() + 1] != "_"]
        every = body
        for found in reversed(places):
            text = found.expand(new)
            yield body[: found.start()] + text + body[found.end() :]
            every = every[: found.start()] + text + every[found.end() :]
        yield every
    yield from _brackets(body, masked)
    for gap in re.finditer(r"(?<=[\w)\]])(?= +[\w(\[])|(?<=\))(?=\()", masked):
        for joint in (",", " +"):
            yield body[: gap.start()] + joint + body[gap.start() :]
    yield body + ","


def _brackets(body: str, masked: str) -> Iterator[str]:
    opened = [c for c in _PARTNERS if masked.count(c) > masked.count(_PARTNERS[c])]
    ends = [len(body.removesuffix(":"))]
    ends += reversed([found.end() for found in re.finditer(r"[\w)\]]+?\b|[)\]]", masked)])
    for opener in opened:
        closers = _PARTNERS[opener] * (masked.count(opener) - masked.count(_PARTNERS[opener]))
        yield from (body[:at] + closers + body[at:] for at in ends)
    for opener, closer in _PARTNERS.items():
        if masked.count(closer) > masked.count(opener):
            for at in reversed([at for at, character in enumerate(masked) if character == closer]):
                for other in (*(_PARTNERS[each] for each in opened), ""):
                    yield body[:at] + other + body[at + 1 :]
    for opener in opened:
        yield from (body[:at] + body[at + 1 :] for at, c in enumerate(masked) if c == opener)


def _indentations(lines: list[str], row: int, above: list[int]) -> Iterator[list[str]]:
    if any("\t" in indent_of(line) for line in lines):
        for width in (4, 8, 2):
            yield [indent_of(each).expandtabs(width) + each.lstrip(" \t") for each in lines]
    margins = list(dict.fromkeys(indent_of(lines[index]) for index in reversed(above))) or [""]
    step = min(
        filter(None, (indent_of(line) for line in lines if line.strip())), key=len, default="    "
    )
    own = indent_of(lines[row])
    margins.sort(key=lambda margin: abs(len(margin) - len(own)))
    if above and _split(lines[above[-1]])[0].endswith(":"):
        margins.insert(0, indent_of(lines[above[-1]]) + step)
    # The line may be out of place alone, with its own block, or with all that follows at its depth.
    rest = range(row + 1, len(lines))
    depths = {i: len(indent_of(lines[i])) for i in rest if lines[i].strip()}
    block_end = next((i for i, depth in depths.items() if depth <= len(own)), len(lines))
    run_end = next((i for i, depth in depths.items() if depth < len(own)), len(lines))
    for margin in margins:
        for end in (row + 1, block_end, run_end):
            moved = [margin + x.removeprefix(own) if x.strip() else x for x in lines[row:end]]
            yield [*lines[:row], *moved, *lines[end:]]
    for index in above[-1:]:
        yield [*lines[:index], own + lines[index].lstrip(" \t"), *lines[index + 1 :]]
