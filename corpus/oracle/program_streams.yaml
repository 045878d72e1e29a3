# A program that reads and prints, and what it leaves behind in the interpreter.
file_name: mean.py
reference: |
  count = int(input("How many? "))
  print(f"Mean: {sum(int(input()) for _ in range(count)) / count:.2f}")
cases:
  thirds: {stdin: "3\n100\n200\n401\n"}
  halves: {stdin: "2\n1000\n235\n"}
students:
  open_zero: |
    n, *xs = map(int, open(0).read().split())
    print("Mean: %.2f" % (sum(xs) / n))
  stdin_buffer: |
    import sys
    input = sys.stdin.buffer.readline
    n = int(input())
    sys.stdout.write("Mean: {:.2f}\n".format(sum(int(input()) for _ in range(n)) / n))
  fileinput_left_open: |
    import fileinput
    lines = fileinput.input()
    n = int(next(lines))
    print(f"Mean: {sum(int(next(lines)) for _ in range(n)) / n:.2f}")
  os_read_and_write: |
    import os
    n, *xs = map(int, os.read(0, 1000).split())
    os.write(1, b"Mean: %.2f\n" % (sum(xs) / n))
  fdopen: |
    import os, sys
    n, *xs = map(int, os.fdopen(sys.stdin.fileno()))
    with open(sys.stdout.fileno(), "w", closefd=False) as out:
        print(f"Mean: {sum(xs) / n:.2f}", file=out)
  rewrapped_streams: |
    import io, sys
    sys.stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8")
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    n = int(input())
    print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
  detached_stdout: |
    import codecs, sys
    sys.stdout = codecs.getwriter("utf-8")(sys.stdout.detach())
    n, *xs = map(int, sys.stdin)
    print(f"Mean: {sum(xs) / n:.2f}")
  closes_its_streams: |
    import sys
    with sys.stdin as f, sys.stdout as out:
        n, *xs = map(int, f)
        out.write(f"Mean: {sum(xs) / n:.2f}\n")
  prints_after_closing: |
    import sys
    n, *xs = map(int, sys.stdin)
    with sys.stdout as out:
        out.write("Mean: ")
    print(f"{sum(xs) / n:.2f}")
  stdout_never_restored: |
    import io, sys
    sys.stdout = io.StringIO()
    n, *xs = map(int, sys.stdin)
    print(f"Mean: {sum(xs) / n:.2f}")
  prints_at_exit: |
    import atexit
    xs = []
    atexit.register(lambda: print(f"Mean: {sum(xs) / len(xs):.2f}"))
    for _ in range(int(input("Count? "))):
        xs.append(int(input("Next number? ")))
  says_goodbye_at_exit: |
    import atexit
    atexit.register(print, "Goodbye")
    n = int(input())
    print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
  chatty_destructor: |
    class Tally:
        def __init__(self, xs):
            self.xs = xs
        def __del__(self):
            print("Tally deleted")
    tally = Tally([int(input()) for _ in range(int(input()))])
    print(f"Mean: {sum(tally.xs) / len(tally.xs):.2f}")
  decimal_context: |
    from decimal import Decimal, getcontext
    n = int(input())
    print(f"Mean: {sum(Decimal(input()) for _ in range(n)) / n:.2f}")
    getcontext().prec = 2
  decimal_too_coarse: |
    from decimal import Decimal, getcontext
    getcontext().prec = 4
    n = int(input())
    print(f"Mean: {sum(Decimal(input()) for _ in range(n)) / n:.2f}")
  logs_to_a_file: |
    import logging
    logging.basicConfig(filename="app.log", level=logging.DEBUG)
    n = int(input())
    logging.debug("reading %d numbers", n)
    print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
  logs_then_disables: |
    import logging, sys
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
    n, *xs = map(int, sys.stdin)
    logging.info("Mean: %.2f", sum(xs) / n)
    logging.disable()
  adds_a_log_handler: |
    import logging, sys
    log = logging.getLogger("mean")
    log.addHandler(logging.StreamHandler(sys.stdout))
    n, *xs = map(int, sys.stdin)
    log.warning("Mean: %.2f", sum(xs) / n)
  answers_on_stderr: |
    import logging, sys
    n, *xs = map(int, sys.stdin)
    logging.warning("Mean: %.2f", sum(xs) / n)
  keeps_state_in_environ: |
    import os
    for _ in range(int(input())):
        os.environ["NUMBERS"] = os.environ.get("NUMBERS", "") + " " + input()
    xs = list(map(int, os.environ["NUMBERS"].split()))
    print(f"Mean: {sum(xs) / len(xs):.2f}")
  patches_a_module: |
    import statistics
    exact = statistics.mean
    statistics.mean = lambda xs: "Mean: %.2f" % exact(xs)
    print(statistics.mean([int(input()) for _ in range(int(input()))]))
  main_in_a_thread: |
    import sys, threading
    def main():
        n = int(input())
        print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
    sys.setrecursionlimit(10**5)
    threading.Thread(target=main).start()
  quits_when_done: |
    def main():
        n = int(input("How many numbers? "))
        print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
        quit()
    while True:
        main()
  asks_once_too_often: |
    n = int(input())
    print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
    input("Press Enter to close? ")
  never_calls_main: |
    def main():
        n = int(input())
        print(f"Mean: {sum(int(input()) for _ in range(n)) / n:.2f}")
    if __name__ == "main":
        main()
known_differences:
  everywhere:
    prints_after_closing: Closing standard output has no effect.
