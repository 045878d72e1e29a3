# A program that is graded by the file that it writes.
file_name: todo.py
reference: |
  import sys
  with open(sys.argv[1], "a") as file:
      file.write(input("Task? ") + "\n")
  print("Saved")
files:
  home.txt: "sweep\n"
cases:
  new: {argv: [work.txt], stdin: "file the café's bill\n"}
  existing: {argv: [home.txt], stdin: "cook\n"}
students:
  left_unclosed: |
    import sys
    f = open(sys.argv[1], "a")
    f.write(input() + "\n")
    print("Saved")
  close_not_called: |
    import sys
    class Book:
        def __init__(self):
            self.file = open(sys.argv[1], "a", encoding="utf-8")
    book = Book()
    print(input(), file=book.file)
    book.file.close
    print("Saved")
    sys.exit()
  closed_at_exit: |
    import atexit, sys
    def save(task):
        with open(sys.argv[1], "a") as f:
            f.write(task + "\n")
    atexit.register(save, input())
    print("Saved")
  through_logging: |
    import logging, sys
    logging.basicConfig(filename=sys.argv[1], format="%(message)s", level="INFO")
    logging.info(input())
    print("Saved")
  replaces_and_keeps_a_copy: |
    import shutil, sys
    from pathlib import Path
    path = Path(sys.argv[1])
    path.touch()
    shutil.copy2(path, "before.bak")
    Path("new.tmp").write_text(path.read_text() + input() + "\n")
    Path("new.tmp").replace(path)
    print("Saved")
  swaps_stdout: |
    import sys
    task = input()
    print("Saved")
    sys.stdout = open(sys.argv[1], "a")
    print(task)
  reads_and_rewrites_in_append_mode: |
    import sys
    with open(sys.argv[1], "a+") as f:
        f.seek(0)
        tasks = f.read()
        f.seek(0)
        f.truncate()
        f.write(tasks)
        f.seek(0)
        f.write(input() + "\n")
    print("Saved")
  writes_reads_and_writes: |
    import sys
    open(sys.argv[1], "a").close()
    with open(sys.argv[1], "r+b", buffering=0) as f:
        first = f.read(1)
        f.seek(0)
        f.write(first)
        f.read()
        f.write(input().encode() + b"\n")
    print("Saved")
  overwrites: |
    import sys
    with open(sys.argv[1], "w") as f:
        f.write(input() + "\n")
    print("Saved")
  needs_the_file: |
    import sys
    tasks = open(sys.argv[1]).readlines() + [input() + "\n"]
    open(sys.argv[1], "w").writelines(tasks)
    print("Saved")
  fixed_name: |
    with open("work.txt", "a") as f:
        f.write(input() + "\n")
    print("Saved")
  writes_nothing: |
    task = input()
    print("Saved")
  leaves_without_flushing: |
    import os, sys
    f = open(sys.argv[1], "a")
    f.write(input() + "\n")
    print("Saved", flush=True)
    os._exit(0)
