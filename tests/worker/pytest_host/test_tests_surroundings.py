"""The disk, the event loop and processes, as a teacher's tests find them."""

from tests.support import cli, grade, write

SAVE = """\
def save(path, text):
    with open(path, "w") as file:
        file.write(text)
"""
TESTS = """\
import asyncio, csv, glob, os, pathlib, shutil, tempfile, unittest
import pytest
from notes import save

def test_tmp_path(tmp_path):
    (tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / "a" / "empty").touch()
    save(tmp_path / "a" / "x.txt", "é\\n")
    assert (tmp_path / "a" / "x.txt").read_bytes() == "é\\n".encode()
    assert [p.name for p in tmp_path.rglob("*.txt")] == ["x.txt"]
    assert sorted(os.listdir(tmp_path / "a")) == ["b", "empty", "x.txt"]

def test_tmpdir(tmpdir):
    save(str(tmpdir.join("x")), "hi")
    assert tmpdir.join("x").read() == "hi"

@pytest.mark.parametrize("again", [1, 2])
def test_working_folder(again):
    assert not os.path.exists("out.txt")
    save("out.txt", "a,b\\n")
    with open("out.txt", "a", newline="") as file:
        csv.writer(file).writerow([1, 2])
    assert list(csv.reader(open("out.txt"))) == [["a", "b"], ["1", "2"]]

def test_moving(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("x", "hi")
    shutil.copy("x", "y")
    os.rename("y", "z")
    os.remove("x")
    assert glob.glob("*") == ["z"] and (tmp_path / "z").read_text() == "hi"
    with pytest.raises(FileNotFoundError):
        open("x")
    with pytest.raises(FileNotFoundError):
        save("no/such/folder", "hi")

def test_tempfile():
    with tempfile.TemporaryDirectory() as folder:
        save(os.path.join(folder, "x"), "hi")
        assert os.path.getsize(os.path.join(folder, "x")) == 2
    assert not os.path.exists(folder)
    with tempfile.NamedTemporaryFile("w", suffix=".txt", delete=False) as file:
        file.write("old")
    assert open(file.name).read() == "old"
    os.unlink(file.name)
    descriptor, name = tempfile.mkstemp()
    save(name, "hi")
    assert open(name).read() == "hi"
    with os.fdopen(descriptor, "w") as file:
        file.write("new")
    assert pathlib.Path(name).read_text() == "new"

def test_real_folder():
    save(REAL, "hi")
    assert open(REAL).read() == "hi"

class Waiting(unittest.IsolatedAsyncioTestCase):
    async def test_loop(self):
        await asyncio.sleep(0.001)
        save("x", "hi")
        self.assertEqual(open("x").read(), "hi")
"""


def test_written_files_can_be_read_back_and_stay_in_the_working_folder(tmp_path):
    real = tmp_path / "written.txt"
    write(tmp_path, {"notes.py": SAVE, "test_notes.py": f"REAL = {str(real)!r}\n{TESTS}"})
    ran = cli(tmp_path, "init", "ex", "--reference", "notes.py", "--tests", "test_notes.py")
    assert "with 7 tests" in ran.out, ran.out + ran.err
    assert "test_real_folder is not graded, because the reference fails it: Permission" in ran.out
    files = {"right.py": SAVE + "# Mine.\n", "wrong.py": SAVE.replace("write(text)", "write('')")}
    assert grade(tmp_path / "ex", files).scores() == {"right": "10", "wrong": "0"}
    assert not real.exists()


PROGRAM = """\
import sys
if sys.argv[1:]:
    sys.exit("usage")
print(10 // int(input("n? ")))
"""
COMMANDS = """\
import subprocess, sys

def test_run():
    done = subprocess.run([sys.executable, "share.py"], input="2", capture_output=True, text=True)
    assert (done.stdout, done.stderr, done.returncode) == ("n? 5\\n", "", 0)

def test_bytes():
    assert subprocess.check_output("python3 -u share.py", shell=True, input=b"5") == b"n? 2\\n"

def test_exit():
    child = subprocess.Popen(["python", "share.py", "x"], stderr=subprocess.PIPE)
    assert child.communicate() == (None, b"usage\\n") and child.returncode == 1

def test_crash():
    done = subprocess.run(["python", "share.py"], input=b"0", capture_output=True)
    assert done.returncode == 1 and b"ZeroDivisionError" in done.stderr

def test_other():
    subprocess.run(["true"])
"""


def test_a_test_may_run_the_students_file_as_a_command_and_no_other(tmp_path):
    write(tmp_path, {"share.py": PROGRAM, "test_share.py": COMMANDS})
    ran = cli(tmp_path, "init", "ex", "--reference", "share.py", "--tests", "test_share.py")
    assert "with 4 tests" in ran.out, ran.out + ran.err
    assert "can start no process but `python share.py`" in ran.out
    files = {"right.py": PROGRAM + "# Mine.\n", "wrong.py": PROGRAM.replace("//", "/")}
    assert grade(tmp_path / "ex", files).scores() == {"right": "10", "wrong": "5"}
