"""Turn a notebook cell into plain Python as IPython does, keeping every line where it is.

Magics that only run Python, such as `%time`, leave that Python. The others do nothing.
"""

import re
import textwrap

_MOST_LINES_BEFORE_MAGIC = 100
_RUNS_ITS_CELL = ("time", "capture", "prun")
# In a cell of one line, IPython takes these for magics even without the percent sign.
_AUTOMAGIC = re.compile(
    r"(pip|conda|mamba|micromamba|uv|cd|ls|ll|pwd|cat|cp|mv|rm|mkdir|rmdir|clear|env|history|who"
    r"|whos|reset|run|load|load_ext|reload_ext|autoreload|matplotlib|pylab|config|time|timeit|prun)"
    r"(\s+[^\s=,(].*)?"
)
_PROMPT = re.compile(r"[ \t]*(>>>|In \[\d+\]:)( |$)")
_PROMPT_OR_CONTINUATION = re.compile(r"[ \t]*(>>>|In \[\d+\]:|\.\.\.+:?)( |$)")
_MAGIC = re.compile(
    r"(?P<indent>[ \t]*)(?P<target>[\w.,*()\[\]'\" ]+=[ \t]*)?"
    r"(?P<escape>[%!])(?!=)(?P<name>\w*)[ \t]*(?P<rest>.*)"
)
_HELP_OR_AUTOCALL = re.compile(r"(?P<indent>[ \t]*)([?,;/].*|[\w.*\[\]-]+\?\??\s*)")
_TOKEN = re.compile(r"""\\.|\\$|\"\"\"|'''|["'#()\[\]{}]""")


class _Scanner:
    """Follows strings, brackets and backslashes, since a magic can only start a statement."""

    def __init__(self) -> None:
        self._quote, self._depth = "", 0
        self.in_statement = False

    def read(self, line: str) -> None:
        token = ""
        for token in _TOKEN.findall(line):
            if self._quote:
                if token.startswith(self._quote):
                    self._quote = ""
            elif token == "#":
                break
            elif token[0] in "\"'":
                self._quote = token
            elif token in "([{":
                self._depth += 1
            elif token in ")]}":
                self._depth -= 1
        self.in_statement = bool(self._quote) or self._depth > 0 or token == "\\"


def _as_python(line: str) -> str | None:
    """Translate a line of IPython's own syntax. Gives None for any other line."""
    magic = _MAGIC.fullmatch(line)
    if not magic:
        asking = _HELP_OR_AUTOCALL.fullmatch(line)
        return f"{asking['indent']}pass" if asking else None
    indent, target, rest = magic["indent"], magic["target"] or "", magic["rest"]
    before = _Scanner()
    before.read(target)
    if before.in_statement:  # The equals sign is in brackets or a string: print("n=%d" % n).
        return None
    if magic["escape"] == "!":
        return f"{indent}{target}[]"
    if magic["name"] in ("time", "prun") and rest and rest[0] not in "-%!?#":
        return indent + target + rest
    script = re.fullmatch(r"(?:-i +)?(?:\./)?([^\W\d]\w*)(?:\.py|\.ipynb)?\s*", rest)
    if magic["name"] == "run" and script and not indent:
        return f"from {script[1]} import *"
    return f"{indent}{target}None"


def _unpasted(lines: list[str], first: int) -> list[str]:
    """Take off the prompts and the indentation that came along with pasted code."""
    if any(map(_PROMPT.match, lines[first : first + 2])) and '"""' not in lines[first]:
        prompts = map(_PROMPT_OR_CONTINUATION.match, lines)
        lines = [x[p.end() :] if p else x for x, p in zip(lines, prompts, strict=True)]
    if not lines[first].startswith((" ", "\t")):
        return lines
    lines = textwrap.dedent("\n".join(lines)).split("\n")
    # Older versions of IPython take the first line's indentation from each line that has it.
    indent = lines[first].removesuffix(lines[first].lstrip())
    if lines[first].lstrip().startswith("#"):
        return lines
    return [line.removeprefix(indent) for line in lines]


def plain_python(cell: str) -> str:
    lines = cell.split("\n")
    while True:
        filled = [index for index, line in enumerate(lines) if line.strip()]
        if not filled:
            return ""
        first = filled[0]
        lines = _unpasted(lines, first)
        cell_magic = re.match(r"%%(\w+)", lines[first])
        if not cell_magic:
            break
        if cell_magic[1] not in _RUNS_ITS_CELL or first > _MOST_LINES_BEFORE_MAGIC:
            return ""
        lines[first] = ""
    if len(filled) == 1 and _AUTOMAGIC.fullmatch(lines[first].rstrip()):
        lines[first] = f"%{lines[first]}"
    scanner, plain, in_magic = _Scanner(), [], False
    for line in lines:
        python = "" if in_magic else None if scanner.in_statement else _as_python(line)
        in_magic = python is not None and line.endswith("\\") and not python.endswith("\\")
        plain.append(line if python is None else python)
        scanner.read(plain[-1])
    return "\n".join(plain)
