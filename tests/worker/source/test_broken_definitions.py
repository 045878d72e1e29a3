"""A slip of the finger inside one definition leaves the others as they were."""

import ast
import random

from grader.worker.source.sources import Sources, Unusable

PARTS = [
    '"""Homework."""\nimport functools\n\n',
    'def first(xs):\n    """The first.\n\n    >>> first([1])\n    1\n    """\n    return xs[0]\n\n',
    "SIZES = {\n    'a': 1,\n}\n\n",
    "@functools.cache\ndef second(\n    n,\n):\n    if n < 2:\n        return ''\n    return n\n\n",
    'class Third:\n    """A third."""\n\n    def get(self):\n        return [self, {1: 2}]\n\n',
    "def fourth(a, b):\n    for x in a:\n        b += x  # Add.\n    return b\n",
]
DEFINITIONS = (1, 3, 4, 5)


def outline(nodes):
    return {(node.lineno, ast.dump(node)) for node in nodes}


def slip(text, chance):
    """One character added or lost, after the definition's name."""
    at = chance.randrange(text.index(":" if text.startswith("class") else "("), len(text.rstrip()))
    if chance.random() < 0.5 and text[at] != "\n":
        return text[:at] + text[at + 1 :]
    return text[:at] + chance.choice("()[]:'\" \t=,") + text[at:]


def test_the_other_statements_keep_their_code_and_lines():
    chance, whole, lost = random.Random(1), ast.parse("".join(PARTS)).body, []
    for _ in range(500):
        index = chance.choice(DEFINITIONS)
        parts = [*PARTS[:index], slip(PARTS[index], chance), *PARTS[index + 1 :]]
        sources = Sources({"a.py": "".join(parts).encode()}, in_part=True)
        try:
            kept = outline(statement.node for statement in sources.checked("a.py"))
        except Unusable:
            kept = set()
        if len(outline(whole) - kept) > 1:
            lost.append(parts[index])
    assert not lost, lost
