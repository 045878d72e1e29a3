"""`forbid` and `require`, on invented first-year code. `#!` marks the line that breaks the rule."""

import ast

import pytest

from grader.execution.rules import Rules
from grader.execution.steps import Statement
from grader.execution.worker.rules import breaches
from grader.execution.worker.sources import Sources
from grader.exercise.rules import for_steps

SORTING = ("sorted", ".sort")


def breach(code, rules, others=None, given=()):
    files = {"a.py": code, **(others or {})}
    sources = Sources({name: text.encode() for name, text in files.items()})
    job = {"rules": [vars(rules)], "renamed": {}, "functions": rules.names, "given": given}
    return breaches.find(job, sources, "a.py")[0]


def check(code, rules):
    ast.parse(code)
    marked = [number for number, line in enumerate(code.split("\n"), 1) if line.endswith("#!")]
    found = breach(code, rules)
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
        ("Bag().first", 17),
    ],
)
def test_a_script_reaches_only_the_methods_that_it_uses(source, line):
    found = breach(BAG, for_steps(SORTING, (), [Statement(source, ("Bag",))]))
    assert (found and found.line) == line


@pytest.mark.parametrize("body", ["s.v.sort() #!", "if s.v:\n   s.v.sort()"])
def test_a_method_that_only_passes_its_work_on(body):
    code = f"class A:\n def __init__(s, v):\n  s.v = v\n def sort(s):\n  {body}"
    check(code, Rules(SORTING, names=("A",), methods=("sort",)))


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


NODE = "class N:\n def __init__(s, rest=None):\n  s.rest, s.items = rest, []\n"


@pytest.mark.parametrize(
    ("recursive", "code"),
    [
        (True, F + "return f(x - 1)"),
        (True, F + "return g(x)\ndef g(x):\n return f(x)"),
        (True, F + "def go(n):\n  return go(n - 1)\n return go(x)"),
        (True, F + "return sum(map(f, x))"),
        (True, F + "return [f(y) for y in x]"),
        (True, F + "return map(lambda y: f(y), x)"),
        (True, "f = lambda n: n and f(n - 1)"),
        (True, "import functools\n" + F + "return f(x)\nf = functools.lru_cache(None)(f)"),
        (True, "import functools\n@functools.cache\n" + F + "return f(x)"),
        (True, F + "return (lambda g: g(g, x))(lambda g, n: g(g, n))"),
        (True, NODE + " def size(s):\n  return s.rest.size()\n" + F + "return N().size()"),
        (True, NODE + " def size(s):\n  return s.size()\n" + F + "return N().size()"),
        (
            True,
            NODE + " def __len__(s):\n  return s.rest and len(s.rest)\n" + F + "return len(N())",
        ),
        (False, NODE + " def __len__(s):\n  return len(s.items)\n" + F + "return len(N())"),
        (False, NODE + " def pop(s):\n  return s.items.pop()\n" + F + "return N().pop()"),
        (False, NODE + "class M(N):\n def __init__(s):\n  super().__init__()\n" + F + "M()"),
        (False, F + "f = 1\n for n in x:\n  f = f * n\n return f"),
        (False, F + "f.calls += 1"),
        (
            True,
            NODE.replace("None", "()")
            + " def pop(s):\n  s.rest and s.rest.pop()\n"
            + F
            + "N().pop()",
        ),
        (True, NODE + " def go(s):\n  s.rest.go()\n" + F + "N(()).go()"),
        (True, NODE + " def go(s):\n  for n in s.items:\n   n.go()\n" + F + "N().go()"),
        (True, NODE + " def go(s):\n  N.go(s.rest)\n" + F + "N().go()"),
        (True, NODE + " def __str__(s):\n  return s.rest and f'{s.rest}'\n" + F + "str(N())"),
        (True, "def m(g):\n def w(n):\n  return g(n)\n return w\n@m\n" + F + "f(x)"),
        (False, "def m(g):\n def w(n):\n  return g(n)\n return w\n@m\n" + OWN),
        (False, F + "def g():\n  return 1\n return g"),
        (False, F + "return x.f()"),
        (False, NODE + " def f(s):\n  return g(s)\ndef g(n): pass\n" + F + "N().f()"),
        (False, NODE + " def __str__(s):\n  return f'{s.items}'\n" + F + "str(N())"),
        (False, NODE + " def __eq__(s, o):\n  return s.items == o.items\n" + F + "N() == x"),
        (False, F + "def go():\n  go()\n return x"),
        (False, F + "return f(x)\n" + OWN),
        (False, OWN + "def g():\n g()\nprint(f(f(1)))"),
        (False, "def g(x):\n return x\n" + F + "return g(g(x))"),
        (False, "def g(h, x):\n return h(x)\n" + F + "return g(abs, x)\ng(f, 1)"),
    ],
)
def test_recursion(recursive, code):
    assert (breach(code, Rules(require=("recursion",), names=("f",))) is None) == recursive
