"""An invented assignment with functions, a class and a program, and some wrong answers to it."""

from tests.support import grade, write

MARKUP = "<img src=x></samp><b id=planted>"
REFERENCE = """\
def total(numbers, start=0):
    return sum(numbers) + start

def factor(n):
    return next(d for d in range(2, n + 1) if n % d == 0)

def table(n):
    for i in range(n):
        print("row", i)

def squares(n):
    return [i * i for i in range(n)]

def ask():
    return int(input("Age: "))

class Jar:
    def __init__(self):
        self.level = 0
    def put(self, n):
        self.level += n
        return self.level

if __name__ == "__main__":
    name = input("Name: ")
    print("Hello", name)
    n = int(input())
    print(n)
    print("Total:", n * 2)
    print("Bye")
"""
HOOKS = "def accept_factor(n, expected, actual):\n    return actual > 1 and n % actual == 0\n"
GROUPS = {
    "sums": "cases:\n  - call: total([1, 2], start=4)\n  - call: total([1, 2, 3, 4], start=5)\n"
    "  - call: factor(35)\n",
    "lists": "cases:\n  - call: squares(300)\n",
    "table": "cases:\n  - call: table(900)\n",
    "ask": "cases:\n  - {call: ask(), stdin: '7'}\n",
    "jar": "cases:\n  - script: |\n      jar = Jar()\n      for n in (1, 2):\n"
    "          jar.put(n)\n      jar.level\n      jar.put(7)\n      jar.put(1234)\n",
    "program": 'cases:\n  - {stdin: "Ada\\n21\\n", argv: [-v, two words]}\n',
    "loose": "compare: {ignore_case: true, ignore_spacing: true}\n"
    'cases:\n  - {stdin: "Bo\\n4\\n"}\n',
}
CHANGES = {
    "many": {
        "+ start": "- start",
        "return next(": "return 1 + next(",
        '"row", i': '"row", i + (i == 700)',
        "i * i for": "i * i + (i == 250) for",
        'int(input("Age: "))': 'input("How old? ")',
        "+= n": "+= min(n, 5)",
        '"Total:", n': '"Total: ", n',
    },
    "lacking": {"def total": "def zzz", "class Jar": "class Qqq"},
    "returns": {'print("row", i)': 'return f"row {i}"'},
    "nbsp": {'"Total:", n * 2': 'f"Total:\\xa0{n * 2}"'},
    "tab": {'"Total:", n * 2': '"Total:", n * 2, sep="\\t"'},
    "zero": {'"Bye"': '"Bye\\u200b"'},
    "echo": {"    print(n)\n": ""},
    "blank": {"    print(n)\n": "    print(n)\n    print()\n"},
    "short": {'    print("Bye")\n': ""},
    "shouts": {'"Hello"': '"\\nHELLO  "', '"Total:", n * 2': '"TOTAL  :  ", n * 2 + 1'},
    "greedy": {'print("Bye")': 'input("Again? ")'},
    "prompts": {'input("Name: ")': 'print("Who? ", end="") or input()'},
    "markup": {'"Bye"': repr(MARKUP + "\x1b[2J"), "return self.level": f"return {MARKUP!r}"},
    "raises": {"self.level = 0": "self.level = 1 / 0", "n * 2": "n / 0"},
}


def graded(folder, *students):
    config = "reference: bank.py\nfixtures: fixtures\nhooks: hooks.py\n"
    write(folder, {"config.yaml": config, "bank.py": REFERENCE, "hooks.py": HOOKS})
    write(folder, {f"fixtures/{name}.yaml": text for name, text in GROUPS.items()})
    files = {}
    for student in students or CHANGES:
        source = REFERENCE
        for old, new in CHANGES[student].items():
            assert old in source
            source = source.replace(old, new)
        files[f"{student}.py"] = source
    return grade(folder, files)
