"""Compare names as different systems write them."""

import re
import unicodedata
from difflib import SequenceMatcher
from itertools import permutations

from grader.intake.person import MOST_NAME_LENGTH

_MOST_WORDS_PAIRED = 8
_SAME_BUT_FOR_ACCENTS = 0.8
"""How alike two spellings are, at least, when one has lost its letters outside ASCII."""
_GROUP_WORD = re.compile("team|group|grup|equip")


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", fold(name[:MOST_NAME_LENGTH]))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'\u2019]", "", letters))


def run_together(name: str) -> str:
    return "".join(words(name))


def spellings(name: str) -> set[str]:
    """The name run together from each word on, so "Quill, Ada" meets "Ada Quill" and "quillada"."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def short_forms(name: str) -> set[str]:
    """List each word of a name and each pair of them, as someone might sign their file."""
    parts = words(name)[:_MOST_WORDS_PAIRED]
    return {*parts, *map("".join, permutations(parts, 2))}


def unrelated(one: str, other: str) -> bool:
    """Whether both are known, and neither holds a word of the other."""
    if not one or not other:
        return False
    return not any(
        word in run_together(whole)
        for name, whole in ((one, other), (other, one))
        for word in words(name)
        if len(word) > 1
    )


def suggests_group(name: str) -> bool:
    return bool(_GROUP_WORD.search(run_together(name)))


def may_spell(written: str, name: str) -> bool:
    """Whether `written` is this name, perhaps with a middle name more or less, or a letter lost."""
    text, parts = run_together(written), set(words(name))
    if sum(word in text for word in parts) >= min(2, len(parts)):
        return True
    return any(
        SequenceMatcher(None, text, spelling).ratio() >= _SAME_BUT_FOR_ACCENTS
        for spelling in spellings(name)
    )
