"""Tell apart, on a step's screen, what was printed, what was a prompt and what was typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from grader.protocol.job import Observation

_READINGS_KEPT = 16


@dataclass(frozen=True)
class Line:
    """One line of a screen, from left to right. The last part that it has ends with the newline."""

    printed: str = ""
    """The only part that is compared."""
    prompt: str = ""
    """Or anything else that is shown and not compared, such as standard error."""
    typed: str = ""


def _split(text: str) -> list[str]:
    """At newlines only, unlike `splitlines`."""
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])


def _readings(line: str, printed: str, typed: str) -> Iterator[Line]:
    """What a line can be, given what is next to be printed and next to be typed."""
    if printed == line:
        yield Line(printed=line)
    if typed and line.endswith(typed):
        asked = line.removesuffix(typed)
        if shared := commonprefix([asked, printed]):  # As after `print("Name: ", end="")`.
            yield Line(shared, asked.removeprefix(shared), typed)
        yield Line(prompt=asked, typed=typed)
    elif printed != line:
        if shared := commonprefix([line, printed]):
            yield Line(shared, line.removeprefix(shared))
        yield Line(prompt=line)


def _read(seen: Observation, to_type: Sequence[str]) -> list[Line]:
    """A typed line can look like a printed one, so keep the readings that explain the most."""
    readings: dict[tuple[int, int], list[Line]] = {(0, 0): []}
    for line in _split(seen.screen):
        longer: dict[tuple[int, int], list[Line]] = {}
        for (printed, typed), lines in readings.items():
            next_typed = to_type[typed] if typed < len(to_type) else ""
            for each in _readings(line, seen.printed[printed : printed + len(line)], next_typed):
                used = printed + len(each.printed), typed + bool(each.typed)
                # Of two readings that explain as much, one that splits fewer lines is likelier.
                longer[used] = min(longer.get(used, [*lines, each]), [*lines, each], key=_splits)
        readings = {used: longer[used] for used in sorted(longer)[-_READINGS_KEPT:]}
    return readings[max(readings)]


def _splits(lines: list[Line]) -> int:
    return sum(bool(line.printed and (line.prompt or line.typed)) for line in lines)


def dialogue(observations: Sequence[Observation], stdin: str) -> list[Line]:
    """The screen of the last of these steps. The others have used up some of the input."""
    to_type = [line.removesuffix("\n") + "\n" for line in _split(stdin)]
    lines: list[Line] = []
    for seen in observations:
        lines = _read(seen, to_type)
        to_type = to_type[sum(bool(line.typed) for line in lines) :]
    return lines


def printed_only(seen: Observation) -> list[Line]:
    """For a place in the output that lies beyond the part of the screen that was kept."""
    return [Line(printed=line) for line in _split(seen.printed)]
