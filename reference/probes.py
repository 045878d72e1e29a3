"""Extra cases that put a suspected mistake to the test.

A sign is a board so bare that only that mistake could get it wrong. The controls are for the
slips that would get a sign wrong by accident: swapped coordinates, a wrong row length, letters
that count wherever they lie, and so on. `diagnose` then has to account for all of the answers.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from string import ascii_uppercase

from .boards import BLANK, SIZE, TILES, from_letters, orientations, parse
from .boggle import Board, Tile
from .paths import DIAGONALS, REUSE, WRAPS, Path, neighbours

Probe = tuple[Board, str]
LETTERS = ascii_uppercase.replace(BLANK, "")
INNER = [(y, x) for y, x in TILES if 0 < y < SIZE - 1 and 0 < x < SIZE - 1]
CENTRE = SIZE // 2, SIZE // 2


def _board(letters: dict[Tile, str]) -> Board:
    return from_letters("".join(letters.get(tile, BLANK) for tile in TILES))


def _along(path: Sequence[Tile]) -> Probe:
    """Each tile gets a letter of its own, so no other path can spell the word."""
    letters = dict(zip(dict.fromkeys(path), LETTERS, strict=False))
    return _board(letters), "".join(letters[tile] for tile in path)


def _turned(*typed: str) -> Iterator[Probe]:
    """Each "BOARD WORD" in all eight orientations."""
    for each in typed:
        rows, word = each.split()
        board = [list(row) for row in parse("board", rows)]
        yield board, word
        yield from orientations(board, word).values()


def _steps(diagonals: bool = False, wraps: bool = False) -> list[Path]:
    """Every step that only this relaxation allows; with neither, every legal step."""
    return [
        (tile, other)
        for tile in TILES
        for other in neighbours(tile, diagonals, wraps)
        if not (diagonals or wraps) or other not in neighbours(tile)
    ]


def _led_in(step: Path) -> Path:
    """After a legal step, since the first step often has code of its own."""
    return next((tile, *step) for tile in neighbours(step[0]) if tile not in step)


def _spare(path: Path) -> Tile:
    return next(tile for tile in neighbours(path[-1]) if tile not in path)


def _with_one_bad_step(steps: list[Path]) -> Iterator[Probe]:
    some = steps[::3]
    later = [_led_in(step) for step in some]
    yield from map(_along, (*steps, *later, *((*step, _spare(step)) for step in some)))


def _walk(rng: Random, length: int) -> Path:
    path = [rng.choice(TILES)]
    while len(path) < length and (free := [t for t in neighbours(path[-1]) if t not in path]):
        path.append(rng.choice(free))
    return tuple(path)


def _reused() -> Iterator[Probe]:
    yield from _turned(
        "AZZZZ/ZZZZZ/ZZZZZ/ZZZZZ/ZZZZZ AA",
        "ABZZZ/ZZZZZ/ZZZZZ/ZZZZZ/ZZZZZ ABA",
        "ZZZZZ/ZABCZ/ZZDZZ/ZZZZZ/ZZZZZ ABCBD",
        "ZABZZ/ZDCZZ/ZZZZZ/ZZZZZ/ZZZZZ ABCDA",
        "ZZZZZ/HABCZ/ZFEDZ/ZZZZZ/ZZZZZ HABCDEFA",
        "ABCDE/PQZZF/OZZZG/NZZZH/MLKJI ABCDEFGHIJKLMNOPABQ",
        "ZABZZ/ZZAZZ/ZZZZZ/ZZZZZ/ZZZZZ BAB",
        "ZZCZZ/ZABCZ/ZEDDZ/ZZZZZ/ZZZZZ ABCDDEA",
        # The spare A is for solutions that count the letters first.
        "ABZZZ/ZZZZZ/ZZZAZ/ZZZZZ/ZZZZZ ABA",
        "ABCDE/XUTSF/WVQRG/NOPIH/MLKJA ABCDEFGHIJKLMNOPQRSTUVWXA",
    )


def _contested() -> Iterator[Probe]:
    yield from _turned(
        "AAZZZ/CZZZZ/ZZZZZ/ZZZZZ/ZZZZZ AAC",
        "ZZZZZ/ZBEZZ/ZDNZZ/ZZZZZ/ZZZZZ BEND",
        "ZZZZZ/ZABDZ/ZBCZZ/ZZZZZ/ZZZZZ ABCBD",
        "AAAZZ/CABZZ/ZZZZZ/ZZZZZ/ZZZZZ AACAB",
        "ZZZZZ/ZABZZ/ZBCZZ/ZDEZZ/ZZZZZ ABDECB",
        "ZABCZ/FBZDZ/ZCDEZ/ZZZZZ/ZZZZZ ABCDEDCBF",
    )


def _dead_ends() -> Iterator[Probe]:
    """No dead end touches the path that works, so marks left on it cannot matter."""
    yield from _turned(
        "AZZZZ/ZZZZZ/ZZZZZ/ZZABZ/ZZZZZ AB",
        "ZZZZZ/ZZZZZ/AZABZ/ZZZZZ/ZZZZZ AB",
        "AZAZA/ZZZZZ/AZABZ/ZZZZZ/AZAZA AB",
        "ZZZZZ/ZZBZZ/ZBABC/ZZBZZ/ZZZZZ ABC",
        "ABZZZ/ZZZZZ/ZABCZ/ZZZZZ/ZZZAB ABC",
        "ZZCZZ/ABCDZ/ZCZZZ/ZZZZZ/ZZZZZ ABCD",
        "ZZZZZ/DCBCD/ZZAZE/ZZZZZ/ZZZZZ ABCDE",
    )


def _each_direction() -> Iterator[Probe]:
    """Away from the border."""
    steps = [(CENTRE, tile) for tile in neighbours(CENTRE)]
    inner = [(a, b, c) for a, b in _steps() for c in neighbours(b) if a != c and b == CENTRE]
    yield from map(_along, (*steps, *inner))


def _on_the_border() -> Iterator[Probe]:
    steps = [step for step in _steps() if not set(step) <= set(INNER)]
    yield from map(_along, (*steps, *map(_led_in, steps[::3])))


_SIGNS: dict[str, Callable[[], Iterable[Probe]]] = {
    DIAGONALS: lambda: _with_one_bad_step(_steps(diagonals=True)),
    WRAPS: lambda: _with_one_bad_step(_steps(wraps=True)),
    REUSE: _reused,
    "shared-seen": _contested,
    "gives-up-early": _dead_ends,
    "missing-direction": _each_direction,
    "misses-edge": _on_the_border,
    "letters-not-tiles": lambda: _turned(
        "ZZZZZ/ZSEEZ/ZZZZZ/ZZZZZ/ZZZZZ SEE",
        "ZEYEZ/ZZZZZ/ZZZZZ/ZZZZZ/ZZZZZ EYE",
        "ZZZZZ/STARZ/ZZZTZ/ZZZZZ/ZZZZZ START",
    ),
    "needs-spare-tile": lambda: _turned(
        "DAZZZ/CBZZZ/ZZZZZ/ZZZZZ/ZZZZZ ABCD", "ABCZZ/HIDZZ/GFEZZ/ZZZZZ/ZZZZZ ABCDEFGHI"
    ),
    "stops-short": lambda: _turned(
        "ZZZZZ/ZZZZZ/ZZAZZ/ZZZZZ/ZZZZZ AB", "ZZZZZ/ZCATZ/ZZZZZ/ZZZZZ/ZZZZZ CAB"
    ),
    "constant-answer": lambda: [(_board({CENTRE: "A"}), word) for word in "AB"],
}


def _out_of_reach(path: Path) -> Probe:
    """The last letter lies on every tile that no bent rule would reach, and on no other."""
    board, word = _along(path)
    near = {*path, *neighbours(path[-1], diagonals=True, wraps=True)}
    for y, x in set(TILES) - near:
        board[y][x] = LETTERS[len(path)]
    return board, word + LETTERS[len(path)]


def _with_few_letters(rng: Random) -> Probe:
    """Letters repeat, yet the search stays small."""
    path = _walk(rng, rng.randint(3, 7))
    letters = {tile: rng.choice("ABC") for tile in path}
    return _board(letters), "".join(letters.values())


@cache
def _controls() -> list[Probe]:
    rng = Random(0)
    walks = [_walk(rng, length) for length in range(2, 14) for _ in range(3)]
    controls = [*map(_along, walks), *(_with_few_letters(rng) for _ in range(20))]
    controls += [_out_of_reach((tile,)) for tile in TILES]
    controls += [_out_of_reach(_walk(rng, length)) for length in (2, 3, 4) for _ in range(5)]
    for walk in walks[3:15]:
        board, word = _along(walk)
        # The word's last letter comes early too, or one that is not the last is missing.
        controls += [(board, word + "Y" + word[1]), (board, word[:-2] + "Y" + word[-1])]
    return controls


def probes(mistake: str) -> tuple[list[Probe], list[Probe]] | None:
    """A changed board, an odd type or a changed answer is seen directly, and needs none."""
    if mistake not in _SIGNS:
        return None
    return list(_SIGNS[mistake]()), _controls()
