"""Invent a class of longer solutions, and disguised copies of them.

Each solution has a Boggle search that no other has, and three more functions. Those come in four
styles each, so honest students share whole functions, as they do in a real class.
"""

import ast
import builtins
from random import Random

from benchmarks.workload import ROOT

GRADED = ("find", "parse", "points", "best")
_PARSE = """
def parse(text):
    board = []
    for line in text.split("/"):
        row = []
        for letter in line:
            if letter.isalpha():
                row.append(letter.upper())
        board.append(row)
    return board

def parse(text):
    board = [[]]
    for char in text.upper():
        if char == "/":
            board.append([])
        elif char != " ":
            board[-1].append(char)
    return board

def parse(text):
    letters = text.replace("/", "").replace(" ", "")
    letters = letters.upper()
    rows = []
    start = 0
    while start < len(letters):
        rows.append(list(letters[start : start + 5]))
        start += 5
    return rows

def parse(text):
    parts = text.split("/")
    grid = [None] * len(parts)
    for i in range(len(parts)):
        cleaned = parts[i].strip()
        cleaned = cleaned.upper()
        grid[i] = [c for c in cleaned]
    return grid
"""
_POINTS = """
def points(word):
    if len(word) < 3:
        return 0
    elif len(word) < 5:
        return 1
    elif len(word) < 6:
        return 2
    elif len(word) < 7:
        return 3
    return 5

def points(word):
    table = {3: 1, 4: 1, 5: 2, 6: 3}
    size = len(word)
    if size in table:
        return table[size]
    if size > 6:
        return 5
    return 0

def points(word):
    score = 0
    if len(word) >= 3:
        score = score + 1
    if len(word) >= 5:
        score = len(word) - 3
    if len(word) >= 7:
        score = 5
    return score

def points(word):
    limits = [(7, 5), (6, 3), (5, 2), (3, 1)]
    result = 0
    for least, worth in limits:
        if len(word) >= least:
            result = worth
            break
    return result
"""
_BEST = """
def best(board, words):
    top = None
    top_score = -1
    for word in words:
        if find(board, word):
            if points(word) > top_score:
                top = word
                top_score = points(word)
    return top

def best(board, words):
    found = []
    for word in words:
        if find(board, word) == True:
            found.append(word)
    if len(found) == 0:
        return None
    return max(found, key=points)

def best(board, words):
    ranked = sorted(words, key=points, reverse=True)
    i = 0
    while i < len(ranked):
        if find(board, ranked[i]):
            return ranked[i]
        i += 1
    return None

def best(board, words):
    scores = {}
    for w in words:
        if not find(board, w):
            continue
        scores[w] = points(w)
    for w in scores:
        if scores[w] == max(scores.values()):
            return w
"""
_DEAD = (
    "{} = 0",
    "{} = []",
    "{} = len('abc') + 1",
    "if False:\n    {} = 1",
    "len('{}')",
    "print('{}')",
    "{0} = 1\n{0} = {0} * 2",
    "if 1 > 2:\n    {} = 1",
    "for {0} in range(0):\n    str({0})",
)
_DEAD_SHARE = 0.15  # Of the statements get a dead one before them.
_FEWEST_LINES = 40


def independent(count: int, rng: Random) -> list[str]:
    """Solutions of 40 lines or more, each built on another of the corpus's searches."""
    right = sorted((ROOT / "corpus").glob("*/right/*.py"))
    wrong = sorted((ROOT / "corpus/tuning/wrong/other").glob("*.py"))
    made = []
    for path in [*right, *wrong][:count]:
        rest = [rng.choice(styles.strip().split("\n\n")) for styles in (_PARSE, _POINTS, _BEST)]
        source = "\n\n\n".join([path.read_text(), *rest]) + "\n"
        assert source.count("\n") >= _FEWEST_LINES
        made.append(source)
    return made


def disguised(source: str, rng: Random) -> str:
    """A copy with new names and comments, reordered functions and dead statements."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.name for n in tree.body if isinstance(n, ast.FunctionDef)}
    kept = {*GRADED, *dir(builtins), *(n.attr for n in nodes if isinstance(n, ast.Attribute))}
    names = {name: f"v{rng.randrange(10**9)}" for name in sorted(own - kept)}
    for node in nodes:
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
            for at in reversed(range(len(node.body))):
                if rng.random() < _DEAD_SHARE:
                    dead = rng.choice(_DEAD).format(f"spare{rng.randrange(100)}")
                    node.body[at:at] = ast.parse(dead).body
    places = [at for at, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    functions = rng.sample([tree.body[at] for at in places], len(places))
    for at, function in zip(places, functions, strict=True):
        tree.body[at] = function
    return ast.unparse(tree).replace("\ndef ", "\n# I wrote this one myself.\ndef ") + "\n"
