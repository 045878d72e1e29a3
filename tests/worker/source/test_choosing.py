"""Which of a student's files is graded."""

from tests.support import grade, made, write
from tests.worker.source.test_notebooks import F, notebook

STUB = 'def f(x):\n    """Add one."""\n    pass\n'
SCAFFOLD = "def step(x):\n    pass\n\ndef f(x):\n    return step(x)\n"
WRONG = "def f(x):\n    return x + 2\n"
IMPL = F.replace("def f", "def impl")
BESIDE_STARTER = {
    "copy": {"solution.py": STUB, "solution (1).py": F},
    "constant": {"solution.py": "def f(x):\n    return False  # TODO\n", "mine.py": F},
    "variable": {"solution.py": "def f(x):\n    out = []\n    return out\n", "mine.py": F},
    "raises": {"solution.py": "def f(x):\n    raise NotImplementedError\n", "a/solution.py": F},
    "none": {"solution.py": "f = None\n", "mine.py": F},
    "scaffold": {"solution.py": "# Ada\n" + SCAFFOLD, "mine.py": F},
    "unnamed": {"starter.py": STUB, "mine.py": F},
    "folders": {"a/solution.py": STUB, "b/solution.py": F},
    "notebook": {"solution.py": STUB, "solution.ipynb": notebook("!ls", STUB, " " + F)},
    "starter-notebook": {"solution.ipynb": notebook(STUB), "Copy of it.ipynb": notebook(F)},
    "tested": {"solution.py": STUB, "test.py": "from solution import f\n", "mine.py": F},
}
ONE_ATTEMPT = {
    "alias": {"main.py": "from solver import impl as f\n", "solver.py": IMPL},
    "annotated": {"a.py": "import b\nf: object = b.impl\n", "b.py": IMPL + "\n#" * 50},
    "tuple": {"a.py": "import b\nf, g = b.impl, 2\n", "b.py": IMPL + "\n#" * 50},
    "brackets": {"a.py": "from lib.b import (\n    impl as f,\n)\n", "lib/b.py": IMPL},
    "conditional": {
        "a.py": "try:\n    from b import impl as f\nexcept ImportError:\n    f = None\n",
        "b.py": IMPL + "\n#" * 90,
    },
    "star": {"solution.py": "from b import *\n", "b.py": F},
    "foreign-star": {"solution.py": "from math import *\n", "b.py": F},
    "demo": {"demo.py": "from mine import f\nprint(f(1))\n", "mine.py": F},
    "circle": {"a.py": "from b import *\n", "b.py": "from a import *\n" + F},
    "exported": {"hw.py": "# In[1]:\n" + F, "hw.ipynb": notebook(F)},
}
OTHERS = {
    "two-named": {"solution.py": WRONG, "solution (1).py": F},
    "two-unnamed": {"solution.py": STUB, "one.py": WRONG, "two.py": F},
    "broken-work": {"solution.py": STUB, "mine.py": "def f(x)\n    return x + 1\n"},
    "two-starters": {"solution.py": STUB, "solution (1).py": STUB + "\n"},
    "prints": {"solution.py": STUB, "mine.py": "def f(x):\n    print(x + 1)\n    return\n"},
}


def test_the_work_is_graded_and_a_choice_between_attempts_is_never_silent(tmp_path):
    cases = "points: 100\ncases:\n  - call: f(4)\n  - call: f(7)\n"
    write(made(tmp_path, cases, F, "starter: starter.py\n"), {"starter.py": SCAFFOLD})
    students = BESIDE_STARTER | ONE_ATTEMPT | OTHERS
    files = {f"{who}/{name}": text for who, own in students.items() for name, text in own.items()}
    graded = grade(tmp_path, files)
    right = dict.fromkeys(BESIDE_STARTER | ONE_ATTEMPT, "100")
    assert graded.scores() == right | dict.fromkeys(OTHERS, "0") | {"two-unnamed": ""}
    noted = {who for who, row in graded.rows.items() if "not yet written" in row["notes"]}
    assert noted == {*BESIDE_STARTER, "broken-work", "prints"}
    assert graded["two-unnamed"]["status"] == "ambiguous"
    assert "mine.py line 1: SyntaxError" in graded["broken-work"]["notes"]
    doubt = "graded solution.py; f is also in solution (1).py. To grade another"
    assert doubt in graded.ran.out and graded.ran.out.count("To grade another") == 1
