"""Names for the characters that a reader cannot see, or cannot tell from another."""

import unicodedata

_NAMES = {
    " ": "space",
    "\t": "tab",
    "\r": "carriage return",
    "\b": "backspace",
    "\x1b": "escape",
}
_BLANK_THOUGH_PRINTABLE = ("VARIATION SELECTOR", "FILLER", "GRAPHEME JOINER", "PATTERN BLANK")


def is_invisible(character: str) -> bool:
    if character.isspace() or not character.isprintable():
        return True
    return any(word in unicodedata.name(character, "") for word in _BLANK_THOUGH_PRINTABLE)


def name_of(character: str) -> str:
    if character in _NAMES:
        return _NAMES[character]
    return unicodedata.name(character, "").lower() or f"U+{ord(character):04X}"


def described(character: str) -> str:
    """Name a character for the middle of a sentence. An empty one is the end of the line."""
    if not character:
        return "the end of the line"
    if is_invisible(character):
        name = name_of(character)
        return f"{'an' if name[0] in 'aeio' else 'a'} {name}"
    return repr(character) if character.isascii() else f"{character!r} ({name_of(character)})"
