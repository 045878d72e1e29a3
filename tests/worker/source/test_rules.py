"""`forbid` and `require`, on invented first-year code. `#!` marks the line that breaks the rule."""

import ast
import contextlib

import pytest

from grader.exercise.model import for_steps
from grader.protocol.job import Ending, Job, Limits, Transcript
from grader.protocol.request import Request
from grader.protocol.rules import Reading, Rules
from grader.protocol.steps import Statement
from grader.runner import breaches
from grader.worker.source import code_traits
from grader.worker.source.breaches import find
from grader.worker.source.sources import Sources
from grader.worker.trace.rule_watch import RuleWatch

SORTING = ("sorted", ".sort")


def breaches_of(code, rules, scripts, others=None, given=(), hidden=0):
    """Each script's breach. The code runs only where reading leaves something open."""
    files = {"a.py": code, **(others or {})}
    sources = Sources({name: text.encode() for name, text in files.items()})
    request = Request("a.py", rules=[rules], functions=rules.names, given=given)
    watch, transcripts = RuleWatch(sources.texts), []
    reading = Reading(**find(request, sources, "a.py", watch)[0])
    for script in scripts:
        ending, names, top_level = Ending.RETURNED, {}, compile(code, "a.py", "exec")
        if watch.suspected:
            ending = Ending.RAISED
            with contextlib.suppress(Exception):
                if not rules.program:
                    exec(top_level, names)
                with watch:
                    exec(top_level if rules.program else script, names)
                ending = Ending.RETURNED
        transcripts.append(Transcript(ending, confirmed=tuple(watch.take())))
    job = Job({}, (), "", tuple(scripts), Limits(), hidden=hidden, rules=(rules,) * len(scripts))
    return [seen.breach for seen in breaches.mark(job, [reading], transcripts)]


def breach(code, rules, others=None, given=(), script="f([2, 1])"):
    return breaches_of(code, rules, [script], others, given)[0]


def check(code, rules, script="f([2, 1])"):
    ast.parse(code)
    marked = [number for number, line in enumerate(code.split("\n"), 1) if line.endswith("#!")]
    found = breach(code, rules, script=script)
    assert ([found.line] if found else []) == marked


F = "def f(x):\n "
OWN = "def f(x):\n return x\n"


@pytest.mark.parametrize(
    "code",
    [
        F + "x.sort(key=lambda p: p[1], reverse=True) #!\n return x",
        F + "return sorted(x)[::-1] #!",
        F + "x.sort #!",
        F + "return (x\n  .copy()\n  .sort()) #!",
        F + "list.sort(x) #!",
        F + "getattr(x, 'sort')() #!",
        F + "return max(x, key=sorted) #!",
        F + "return [sorted(y) for y in x] #!",
        F + "return [sorted for sorted in sorted(x)] #!",
        F + "a = [sorted for sorted in x]\n return sorted(a) #!",
        F + "sort = x.sort() #!\n return sort",
        F + "return __import__('builtins').sorted(x) #!",
        F + "return __builtins__['sorted'](x) #!",
        F + "import operator\n operator.methodcaller('sort')(x) #!",
        F + "def g():\n  x.sort() #!\n g()",
        F + "return g(x)\ndef g(y):\n return sorted(y) #!",
        "s = sorted #!\n" + F + "return s(x)",
        "from builtins import sorted as s\n" + F + "return s(x) #!",
        "import builtins as b\n" + F + "return b.sorted(x) #!",
        "old = sorted #!\ndef sorted(x):\n return old(x)\n" + F + "return sorted(x)",
        "def sort(x):\n x.sort() #!\n" + F + "sort(x)",
        "def f(x, s=sorted): #!\n return s(x)",
        "def f(x, sorted=sorted): #!\n return sorted(x)",
        "f = sorted #!",
        "from builtins import sorted as f #!",
        "f = lambda x: sorted(x) #!",
        "def d(g):\n return lambda x: sorted(g(x)) #!\n@d\n" + OWN,
        "T = [2, 1]\nT.sort() #!\n" + F + "return T",
        "T = {}\nfor i in range(3):\n T[i] = sorted([i]) #!\n" + F + "return T",
        "def fill():\n global T\n T = sorted([1]) #!\nfill()\n" + F + "return T",
        "def g():\n sorted = 1\n" + F + "return sorted(x) #!",
        F + "return sorted(x) #!\nif __name__ == '__main__':\n sorted = f([1])",
        F + "return sorted(x) #!\nif __name__ == '__main__':\n def f(x): pass",
        "class A:\n def sort(self): pass\n" + F + "x.sort() #!",
        "class A:\n def sort(self): pass\n" + F + "A().sort()\n x.sort() #!",
        "class A:\n def __init__(s, v):\n  s.v = v\n def sort(s):\n  s.v.sort() #!\n"
        + F
        + "A(x).sort()",
        "class A:\n sorted = 1\n def go(s, x):\n  return sorted(x) #!\n" + F + "return A().go(x)",
        "import numpy as np\n" + F + "return np.sort(x) #!",
        # These keep the rule.
        F + "'sorted(x)'\n return x  # x.sort()",
        F + "sorted = []\n while x:\n  sorted.append(x.pop())\n return sorted",
        F + "sorted = False\n def g():\n  return sorted\n return g()",
        F + "for sorted in x: pass\n return sorted",
        F + "[(sorted := y) for y in x]\n return sorted",
        F + "global sorted\n sorted = x\n return sorted",
        F + "def unused():\n  x.sort()\n return x",
        F + "return x\n x.sort()",
        F + "if False:\n  x.sort()",
        F + "def sorted(y):\n  return y\n return sorted(x)",
        F + "return g(x, sorted=True)\ndef g(x, sorted):\n return sorted",
        F + "return sorted(x)\ndef sorted(x):\n return x",
        F + "return sort(x)\ndef sort(x):\n return x",
        F + "return sorted(x)\n" + OWN,
        "sorted = []\n" + F + "sorted.append(x)\n return sorted",
        "x = sorted([1])\n" + OWN,
        OWN + "a = [2, 1]\na.sort()\nprint(f(a) == sorted(a))",
        OWN + "def test():\n assert f([1]) == sorted([1])\ntest()",
        "C = {}\n" + F + "return C\nfor t in sorted([1]):\n C.clear()\n print(f(t))",
        "class A:\n def sort(s): pass\n def go(s):\n  s.sort()\n" + F + "A().go()",
        "class A:\n def sort(s): pass\ndef g(a):\n a.sort()\n" + F + "g(A())",
        "class A:\n def __init__(s):\n  s.sort = s.sorted = 1\n"
        + F
        + "return A().sort, A().sorted",
        "class A:\n def sort(s):\n  return sorted([])\n" + F + "A()",
        "class A:\n def pop(s):\n  return sorted([])\n" + F + "A()\n return [1].pop()",
        F + "return " + "+".join(["x"] * 300),
    ],
)
def test_sorting(code):
    check(code, Rules(SORTING, names=("f",)))


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("sort", F + "x.sort() #!"),
        ("max", F + "max = x[0]\n return max"),
        ("max", F + "return x.max"),
        ("sort", F + "return list(map(list.sort, x)) #!"),
        ("sort", F + "return x or sort(x)"),
        ("list", "def f(x: list) -> list:\n return isinstance(x, (list, str)) or type(x) == list"),
        ("sqrt", "import math\n" + F + "return math.sqrt(x) #!"),
        ("math.sqrt", "from math import *\n" + F + "return sqrt(x) #!"),
        ("math.sqrt", "import math, cmath\n" + F + "return cmath.sqrt(math.pi)"),
        ("math.pow", "from math import *\n" + F + "return pow(x, 2) #!"),
        ("import heapq", "import heapq as h\n" + F + "return h.nlargest(2, x) #!"),
        ("import heapq", "from heapq import *\n" + F + "return nlargest(2, x) #!"),
        ("import heapq", "from heapq import *\nfrom math import *\n" + F + "return sqrt(len(x))"),
        ("import heapq", "from heapq import *\ndef merge(x): pass\n" + F + "merge(x)"),
        ("import heapq", "import heapq\n" + OWN + "heapq.heapify([])"),
        ("import heapq", F + "return __import__('heapq').merge(x) #!"),
        ("import heapq", F + "from heapq import merge as m\n return m(x) #!"),
        ("import os", "import os.path\n" + F + "return os.path.join(x) #!"),
        ("import", "import math\n" + F + "return math.pi #!"),
        ("import", "import math\n" + F + "return len(x)"),
        ("for", F + "return [y for y in x] #!"),
        ("for", OWN + "for i in range(3):\n print(f(i))"),
        ("while", F + "while x: #!\n  x.pop()"),
        ("while", F + "for y in x: pass"),
        ("while", "class A:\n def __eq__(s, o):\n  while o: pass\n" + F + "return A(), x == []"),
        ("for", "class A:\n def __str__(s):\n  for c in '': pass\n" + F + "A(), str(x)"),
        ("for", "class A:\n def __len__(s):\n  for c in '': pass #!\n" + F + "len(A())"),
        (".pop", "class A:\n def pop(s): pass\n" + F + "for each in [A()]:\n  each.pop()"),
        (".pop", "class A:\n def pop(s): pass\n" + F + "for y in [A(), x]:\n  y.pop() #!"),
        (".count", "import collections as c\nP = c.namedtuple('P', 'count')\n" + F + "P(1).count"),
        ("max", "def make():\n return lambda x: x\nmax = make()\n" + F + "return max(x)"),
        ("class", "class A: #!\n pass\n" + F + "A()"),
        ("class", F + "class A: pass"),
        ("lambda", F + "return min(x, key=lambda y: y) #!"),
        ("try", F + "try: #!\n  pass\n finally: pass"),
        ("global", F + "global n #!\n n = 1"),
        ("recursion", F + "return x and f(x[1:]) #!"),
    ],
)
def test_each_kind_of_entry(entry, code):
    check(code, Rules((entry,), names=("f",)))


@pytest.mark.parametrize(
    "code",
    [
        "marks = input().split()\nmax = max(marks) #!\nprint(max)",
        "def main():\n print(max(1, 2)) #!\nif __name__ == '__main__':\n main()",
        "def top(x):\n return max(x) #!\nmax = top([1])",
        "max = 0\nfor n in [1]:\n if n > max:\n  max = n\nprint(max)",
        "for n in [1, 2]:\n if n > 1:\n  print(max)\n max = n",
        "def unused():\n return max(1, 2)\nprint(1)",
    ],
)
def test_a_program_reaches_its_whole_top_level(code):
    check(code, Rules(("max",), program=True))


BAG = """\
class Base:
    def top(self):
        return self.ordered()[-1]
class Bag(Base):
    def __init__(self):
        self.items = []
    def add(self, item):
        self.items.append(item)
    def ordered(self):
        return sorted(self.items)
    def sort(self):
        self.items.sort()
    def __str__(self):
        return str(sorted(self.items))
    @property
    def first(self):
        return sorted(self.items)[0]
    @first.setter
    def first(self, item):
        pass
"""


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("Bag().add(1)", None),
        ("Bag().top()", 10),
        ("Bag().sort()", 12),
        ("print(Bag())", 14),
        ("print(len(Bag().items))", None),
        ("Bag().first", 17),
    ],
)
def test_a_script_reaches_only_the_methods_that_it_uses(source, line):
    found = breach(BAG, for_steps(SORTING, (), [Statement(source, ("Bag",))]), script=source)
    assert (found and found.line) == line


@pytest.mark.parametrize("body", ["s.v.sort() #!", "if s.v:\n   s.v.sort() #!"])
def test_a_method_that_only_passes_its_work_on(body):
    code = f"class A:\n def __init__(s, v):\n  s.v = v\n def sort(s):\n  {body}"
    check(code, Rules(SORTING, names=("A",), methods=("sort",)), "A([2, 1]).sort()")


@pytest.mark.parametrize(
    "code",
    [
        "import b\n" + F + "return b.g(x)",
        "from b import g as h\n" + F + "return h(x)",
        "from b import *\n" + F + "return g(x)",
        "from b import g as f",
    ],
)
def test_the_students_other_files_count_and_the_teachers_do_not(code):
    rules, other = Rules(SORTING, names=("f",)), {"b.py": "def g(x):\n return sorted(x)"}
    found = breach(code, rules, other)
    assert (found.file, found.line) == ("b.py", 2)
    assert breach(code, rules, other, given=["b.py"]) is None


NODE = """\
class N:
 def __init__(s, rest=None):
  s.rest, s.items, s.x = rest, [], 1
"""
LIST = F + "n = N(N(N()))\n "
WRAP = "def m(g):\n def w(n):\n  return g(n)\n return w\n"
RECURSIVE = [
    F + "return f(x - 1)",
    F + "return g(x)\ndef g(x):\n return f(x)",
    F + "def go(n):\n  return go(n - 1)\n return go(x)",
    F + "return x if type(x) is int else sum(map(f, x))",
    F + "return [f(y) for y in x]",
    F + "return x if type(x) is int else list(map(lambda y: f(y), x))",
    "f = lambda n: n and f(n - 1)",
    "import functools\n" + "def g(n):\n n and g(n - 1)\ng = functools.cache(g)\n" + F + "g(2)",
    "import functools\n@functools.cache\n" + F + "return f(x)",
    F + "return (lambda g: g(g, x))(lambda g, n: n and g(g, n[1:]))",
    "class A: pass\n" + F + "a = A()\n a.go = f\n return x and a.go(x[1:])",
    F + "return x and T[0](x[1:])\nT = [f]",
    "def call(g, x):\n return g(x)\n" + F + "return x and call(f, x[1:])",
    "def g(x):\n if x:\n  yield from g(x[1:])\n" + F + "return list(g(x))",
    WRAP + "@m\n" + F + "f(x)",
    NODE + " def size(s):\n  return s.rest and s.rest.size()\n" + LIST + "n.size()",
    NODE + " def size(s):\n  return s.size()\n" + LIST + "n.size()",
    NODE + " def go(s):\n  s.rest and N.go(s.rest)\n" + LIST + "n.go()",
    NODE + " def pop(s):\n  s.rest and s.rest.pop()\n" + LIST + "n.pop()",
    NODE + " def a(s):\n  s.rest and s.rest.b()\n def b(s):\n  s.a()\n" + LIST + "n.a()",
    NODE + " def go(s):\n  for n in filter(None, [s.rest]):\n   n.go()\n" + LIST + "n.go()",
    NODE + " @property\n def last(s):\n  return s.rest and s.rest.last\n" + LIST + "n.last",
    NODE + " def __len__(s):\n  return 1 if s.rest is None else len(s.rest)\n" + LIST + "len(n)",
    NODE + " def __str__(s):\n  return f'{s.rest}'\n" + LIST + "str(n)",
    NODE + " def __eq__(s, o):\n  return s.rest == o.rest\n" + LIST + "n == n",
    NODE + " def __hash__(s):\n  return hash(s.rest)\n" + LIST + "{n}",
    "class T:\n def __init__(s, x):\n  s.rest = x and T(x[1:])\n" + F + "T(x)",
]
NOT_RECURSIVE = [
    NODE + " def __eq__(s, o):\n  return s.x == o.x and s.items == o.items\n" + LIST + "n == n",
    NODE + " def __len__(s):\n  return len(s.items)\n" + LIST + "len(n)",
    NODE + " def __str__(s):\n  return str(s.x) + f'{s.items}'\n" + LIST + "str(n)",
    NODE + " def __lt__(s, o):\n  return s.x < o.x\n" + LIST + "sorted([n, n])",
    NODE + " def __add__(s, o):\n  return N(s.x + o.x)\n" + LIST + "n + n",
    NODE + " def append(s, y):\n  if y:\n   s.items.append(y)\n" + LIST + "n.append(1)",
    NODE + " def go(s): pass\nclass M:\n def go(s, n):\n  n.go()\n" + LIST + "M().go(n)",
    NODE + "class M(N):\n def __init__(s):\n  super().__init__()\n" + F + "M()",
    NODE + "class M(N):\n def __init__(s):\n  N.__init__(s)\n" + F + "M()",
    NODE + " def f(s):\n  return g(s)\ndef g(n): pass\n" + F + "N().f()",
    NODE + " def go(s):\n  s.rest.go()\n" + LIST + "return n.x",
    F + "f = 1\n for n in x:\n  f = f * n\n return f",
    F + "f.calls = 1",
    F + "return x, f",
    F + "def g():\n  return 1\n return g",
    F + "def go():\n  go()\n return x",
    F + "return f(x)\n" + OWN,
    WRAP + "@m\n" + OWN,
    WRAP + "@m\ndef h(x): pass\n@m\n" + F + "h(x)",
    OWN + "def g():\n g()\nprint(f(f(1)))",
    "def g(x):\n return x\n" + F + "return g(g(x))",
    "def g(x):\n yield from x\n" + F + "return list(g(g(x)))",
    "def g(h, x):\n return h(x)\n" + F + "return g(len, x)\ng(f, [])",
]


@pytest.mark.parametrize("code", RECURSIVE + NOT_RECURSIVE)
def test_recursion(code):
    recursive = code in RECURSIVE
    assert (breach(code, Rules(require=("recursion",), names=("f",))) is None) == recursive
    assert (breach(code, Rules(forbid=("recursion",), names=("f",))) is None) != recursive


@pytest.mark.parametrize("code", RECURSIVE)
def test_recursive_code_is_never_flagged(code):
    sources = Sources({"a.py": code.encode()})
    assert code_traits.describe(sources, "a.py", ["f"], in_full=True)["recursive"]


SIZE = NODE + " def size(s):\n  return 1 + s.rest.size() if s.rest else 1\n"
SIZES = ["N().size()", "N(N()).size()"]


def test_a_base_case_is_not_accused_of_lacking_recursion():
    rules = Rules(require=("recursion",), names=("N",), methods=("size",))
    assert breaches_of(SIZE, rules, SIZES) == [None, None]
    assert breaches_of(SIZE.replace("1 + ", "typo + "), rules, SIZES) == [None, None]


def test_recursion_that_the_source_shows_need_not_run():
    code = "class S:\n def go(s, x):\n  return x and s.go(x[1:])\n" + F + "S().go([])"
    assert breach(code, Rules(require=("recursion",), names=("f",))) is None


def test_recursion_in_another_method_does_not_meet_the_requirement():
    rules = Rules(require=("recursion",), names=("N",), methods=("top",))
    assert all(breaches_of(SIZE + " def top(s): pass", rules, ["N().top()", "N(N()).size()"]))


def test_hidden_cases_cannot_choose_the_lines_that_are_told():
    code = "class A:\n def a(s): sorted([])\n def b(s): sorted([])"
    rules, scripts = Rules(SORTING, names=("A",)), ["A().a()", "A().b()", "A()"]
    for hidden, lines in (0, [2, 3, None]), (3, [2, 2, None]):
        found = breaches_of(code, rules, scripts, hidden=hidden)
        assert [each and each.line for each in found] == lines
