"""Guess the code page of file names that are not UTF-8. A zip from Windows does not say it."""

import re
import unicodedata
from collections.abc import Collection
from itertools import pairwise

_CODE_PAGES = ("cp850", "cp437", "cp1252", "cp852", "cp866", "cp932")
"""The first of equally likely ones is chosen."""
_ALPHABETS = (
    "àâæçéèêëîïôœùûü",  # French
    "äöüßé",  # German
    "åäæéöø",  # Nordic
    "áæðéíóöúýþ",  # Icelandic
    "áéíñóúüàèìòïç",  # Spanish, Catalan and Italian
    "áàâãçéêíóôõú",  # Portuguese
    "ąćęłńóśźż",  # Polish
    "áäčďéěíĺľňóôŕřšťúůýž",  # Czech and Slovak
    "áéíóöőúüű",  # Hungarian
    "čćđšž",  # Croatian and Slovene
    "ăâîşţ",  # Romanian
    "çıöü",  # Turkish
)
# Signs of a wrong code page, by how strong they are.
_NO_LETTER, _ODD_WORD, _RARE_LETTER = 4, 3, 1
_RARE = re.compile(r"[õýþðÿ]|[êîûô]$")
_MOST_NAMES_WEIGHED = 500
_MOST_BYTES_WEIGHED = 200


def _oddness_of_word(word: str) -> int:
    if word.isascii():
        return 0
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
    accented = [letter for letter in word.lower() if not letter.isascii()]
    signs = [any(one.islower() and other.isupper() for one, other in pairwise(word))]
    if scripts == {"LATIN"}:
        signs.append(not any(set(accented) <= set(alphabet) for alphabet in _ALPHABETS))
        signs.append(len(accented) == len(word))
    else:
        signs.append(scripts != {"CYRILLIC"} and not scripts <= {"CJK", "HIRAGANA", "KATAKANA"})
    return _ODD_WORD * sum(signs) + _RARE_LETTER * len(_RARE.findall(word.lower()))


def _oddness(name: str) -> int:
    symbols = sum(not (char.isascii() or char.isalpha() or char.isspace()) for char in name)
    return _NO_LETTER * symbols + sum(map(_oddness_of_word, re.findall(r"[^\W\d_]+", name)))


def is_utf8(name: bytes) -> bool:
    try:
        name.decode()
    except UnicodeError:
        return False
    return True


def likeliest(names: Collection[bytes]) -> str:
    """The code page in which those that are not UTF-8 look most like words."""
    sample = sorted({name[:_MOST_BYTES_WEIGHED] for name in names if not is_utf8(name)})[
        :_MOST_NAMES_WEIGHED
    ]
    return min(
        _CODE_PAGES,
        key=lambda page: sum(_oddness(name.decode(page, "replace")) for name in sample),
    )
