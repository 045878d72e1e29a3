# A function that reads standard input, in several cases that share a process.
file_name: adding.py
reference: |
  def add_typed():
      return int(input()) + int(input())
cases:
  small: {call: add_typed(), stdin: "1\n2\n"}
  large: {call: add_typed(), stdin: "300\n400\n"}
students:
  open_zero: |
    def add_typed():
        with open(0) as typed:
            return sum(map(int, typed))
  readline_bound_at_the_top: |
    import sys
    input = sys.stdin.readline
    def add_typed():
        return int(input()) + int(input())
  stdin_imported_by_name: |
    from sys import stdin
    def add_typed():
        return sum(map(int, stdin.buffer.read().split()))
  fileinput_left_open: |
    import fileinput
    def add_typed():
        lines = fileinput.input("-")
        return int(next(lines)) + int(next(lines))
  joins_the_text: |
    def add_typed():
        return int(input("First? ") + input("Second? "))
