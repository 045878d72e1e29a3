"""Make the classes and the cases that are timed."""

import shutil
from pathlib import Path
from random import Random

from reference import boards, boggle, generation

ROOT = Path(__file__).parents[1]
Case = tuple[boggle.Board, str, bool]
# The rivals share one module and one board between cases, so these would get other verdicts.
_UNFAIR = ("state-kept", "board-modified", "not-a-bool", "constant-answer", "other")
_HANGING = "def find(board, word):\n    while True:\n        pass\n"


def spread(samples: list[Path], size: int) -> list[Path]:
    """At most `size` of the samples, taken evenly from first to last."""
    count = min(size, len(samples))
    return [samples[place * len(samples) // count] for place in range(count)]


def cases(count: int = 40) -> list[Case]:
    rng = Random(0)
    made = (generation.generate(rng) for _ in range(count))
    return [(board, word, boggle.find(board, word)) for board, word in made]


def write_exercise(folder: Path, chosen: list[Case]) -> Path:
    """Boggle as shipped, with these cases as its only fixtures."""
    shutil.copytree(ROOT / "reference", folder / "reference")
    (folder / "fixtures").mkdir()
    lines = [f"  - {{board: {boards.spell('board', b)}, word: {w}}}\n" for b, w, _ in chosen]
    (folder / "fixtures/cases.yaml").write_text("cases:\n" + "".join(lines))
    return Path(shutil.copy(ROOT / "config.yaml", folder))


def write_class(folder: Path, size: int, hanging: bool = False, all_right: bool = False) -> Path:
    """The sample solutions in turn, a third of them wrong, each made distinct by a constant."""
    samples = sorted((ROOT / "corpus/tuning").rglob("*.py"))
    right = [path.read_text() for path in samples if path.parent.name == "right"]
    wrong = [path.read_text() for path in samples if path.parent.name not in ("right", *_UNFAIR)]
    # Pedal's sandbox cannot import doctest.
    right = [source for source in right if "doctest" not in source]
    folder.mkdir()
    for number in range(size):
        third, place = divmod(number, 3)
        source = right[(2 * third + place) % len(right)] if place else wrong[third % len(wrong)]
        source = right[number % len(right)] if all_right else source
        source = _HANGING if hanging and number % 100 == 50 else source
        (folder / f"s{number:05}.py").write_text(f"{source}\nSTUDENT = {number}\n")
    return folder
