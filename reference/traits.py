"""What a findable word asks of a search, and so which mistakes could miss it."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from .boards import SIZE, from_letters
from .boggle import Tile
from .paths import Path, neighbours, prefixes

EDGES = ("top", "bottom", "left", "right")
Need = tuple[str, object]


def _edges(tile: Tile) -> set[str]:
    y, x = tile
    return {
        e for e, on in zip(EDGES, (y == 0, y == SIZE - 1, x == 0, x == SIZE - 1), strict=True) if on
    }


def _needs(path: Path) -> frozenset[Need]:
    """The kinds of start and step that the path takes."""
    needs: set[Need] = {("start on", edge) for edge in _edges(path[0])}
    for number, (tile, following) in enumerate(pairwise(path)):
        step = following[0] - tile[0], following[1] - tile[1]
        needs.add(("later step" if number else "first step", step))
        needs |= {
            ("step along" if e in _edges(tile) else "step onto", e) for e in _edges(following)
        }
    return frozenset(needs)


@dataclass(frozen=True)
class Traits:
    word: str
    paths: tuple[Path, ...]
    needs: frozenset[frozenset[Need]]
    """What each of the paths needs."""
    tries: int
    """How many paths spell a start of the word."""
    dead_ends: bool
    """Some path begins the word and cannot finish it."""
    contested: bool
    """A tile of the word can be reached in two ways, so a mark left by one blocks the other."""
    touching: bool
    """A path runs beside an earlier tile of its own, from which it may have been looked at."""
    from_last_start: bool
    """A path begins on the last tile, in reading order, that holds the first letter."""
    boxed_in: bool
    """Every path ends on a tile with no free neighbour."""

    @property
    def repeats(self) -> bool:
        return len(set(self.word)) < len(self.word)


@lru_cache(maxsize=8192)
def traits(letters: str, word: str) -> Traits:
    """`letters` is the board in reading order."""
    begun = list(prefixes(from_letters(letters), word))
    paths = tuple(path for path in begun if len(path) == len(word))
    useful = {path[:length] for path in paths for length in range(1, len(word) + 1)}
    arrivals = Counter(path[-1] for path in begun)
    return Traits(
        word,
        paths,
        needs=frozenset(map(_needs, paths)),
        tries=len(begun),
        dead_ends=len(useful) < len(begun),
        contested=any(arrivals[tile] > 1 for path in paths for tile in path),
        touching=any(set(neighbours(path[-1])) & set(path[:-2]) for path in useful),
        from_last_start=divmod(letters.rfind(word[0]), SIZE) in {path[0] for path in paths},
        boxed_in=all(set(neighbours(path[-1])) <= set(path) for path in paths),
    )
