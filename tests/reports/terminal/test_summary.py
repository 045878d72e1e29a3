"""The summary says what the teacher must act on, once and in whole sentences."""

from tests.support import ECHO, grade, made, write

GROUP = "points: 10\ncases:\n  - call: f(1)\n  - call: f(2)\n"


def test_one_cause_gives_one_whole_line(tmp_path):
    files = {"right.py": ECHO}
    for number in range(3):
        files[f"essay{number}.pdf"] = "%PDF"
        files[f"name{number}.py"] = "\n" * number + f"def f{number}(x):\n    return x\n"
        files[f"old{number}.py"] = "\n" * number + "def f(x):\n    print 'x'\n"
    write(made(tmp_path, GROUP), {"roster.csv": "id\n" + "\n".join(n.split(".")[0] for n in files)})
    out = grade(tmp_path, files, "--roster", "roster.csv", fixes=True).ran.out
    essays, old, names, weak_group, wrote = out.partition("Needs a look:\n")[2].splitlines()
    assert essays.startswith("  essay0, essay1, essay2 (unreadable): for essay0, no Python file")
    assert names.startswith("  name0, name1, name2 (load_error): ") and "small change" in names
    assert old.startswith("  old0, old1, old2 (load_error): ") and old.endswith("needs Python 3)")
    assert weak_group.startswith("Warning: fixtures/g.yaml") and wrote.startswith("Wrote ")

    out = grade(tmp_path, {f"old{number}.py": ECHO for number in range(3)}).ran.out
    assert "3 scores changed\n  old0, old1, old2: 0 -> 10\n" in out
