# A program that the teacher's tests start with subprocess.run.
file_name: shout.py
reference: |
  import sys
  if len(sys.argv) > 2:
      print("usage", file=sys.stderr)
      sys.exit(2)
  text = sys.stdin.read().upper()
  print(text, end="", file=open(sys.argv[1], "w") if sys.argv[1:] else sys.stdout, flush=True)
tests:
  test_shout.py: |
    import subprocess
    import sys
    def shout(*arguments):
        command = [sys.executable, "shout.py", *arguments]
        return subprocess.run(command, input="hi\nyou\n", capture_output=True, text=True)
    def test_prints():
        done = shout()
        assert (done.returncode, done.stdout) == (0, "HI\nYOU\n")
    def test_writes(tmp_path):
        shout(str(tmp_path / "out.txt"))
        assert (tmp_path / "out.txt").read_text() == "HI\nYOU\n"
    def test_usage():
        done = shout("a", "b")
        assert (done.returncode, done.stdout) == (2, "") and "usage" in done.stderr
students:
  buffers: |
    import sys
    if len(sys.argv) > 2:
        sys.stderr.buffer.write(b"usage\n")
        raise SystemExit(2)
    data = sys.stdin.buffer.read().upper()
    if len(sys.argv) == 2:
        with open(sys.argv[1], "wb") as f:
            f.write(data)
    else:
        sys.stdout.buffer.write(data)
  argparse_unclosed: |
    import argparse, sys
    parser = argparse.ArgumentParser()
    parser.add_argument("out", nargs="?", type=argparse.FileType("w"), default=sys.stdout)
    args = parser.parse_args()
    for line in open(0):
        args.out.write(line.upper())
  redirects_stdout: |
    import sys
    if len(sys.argv) > 2:
        print("usage", file=sys.stderr)
        exit(2)
    if len(sys.argv) == 2:
        sys.stdout = open(sys.argv[1], "w")
    while True:
        try:
            print(input().upper())
        except EOFError:
            break
  logging_and_atexit: |
    import atexit, fileinput, logging, sys
    logging.basicConfig(format="%(message)s")
    if len(sys.argv) > 2:
        logging.error("usage: shout.py [FILE]")
        sys.exit(2)
    sys.stdout.reconfigure(line_buffering=True)
    out = open(sys.argv[1], "w") if sys.argv[1:] else sys.stdout
    lines = [line.upper() for line in fileinput.input("-")]
    @atexit.register
    def finish():
        out.writelines(lines)
        out.flush()
  exit_message_and_prompt: |
    import sys
    if len(sys.argv) > 2:
        sys.exit("usage")
    text = (input("First? ") + "\n" + input("Second? ")).upper()
    if len(sys.argv) == 2:
        with open(sys.argv[1], "w") as f:
            print(text, file=f)
    else:
        print(text)
  crashes_at_the_end: |
    import sys
    if len(sys.argv) > 2:
        print("usage")
        sys.exit(2)
    out = open(sys.argv[1], "w") if sys.argv[1:] else sys.stdout
    while True:
        print(input().upper(), file=out)
  works_in_a_subfolder:
    shout.py: |
      import os, runpy, sys
      os.chdir("parts")
      if len(sys.argv) > 2:
          runpy.run_path("usage.py")
      with open(sys.argv[1], "w") if sys.argv[1:] else sys.stdout as out:
          out.write(sys.stdin.read().upper())
    parts/usage.py: |
      import sys
      print("usage: shout.py [FILE]", file=sys.stderr)
      sys.exit(2)
