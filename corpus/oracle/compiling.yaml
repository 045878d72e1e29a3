# Files that Python refuses to compile, and odd ones that it accepts.
file_name: double.py
reference: |
  def double(x):
      return 2 * x
cases:
  four: {call: double(4)}
students:
  late_future: |
    import math
    from __future__ import annotations
    def double(x):
        return 2 * x
  future_after_a_docstring: |
    """Doubling."""
    from __future__ import annotations
    def double(x: Number) -> Number:
        return 2 * x
  unknown_future: |
    from __future__ import doubling
    def double(x):
        return 2 * x
  return_at_the_top: |
    def double(x):
        return 2 * x
    if __name__ == "__main__":
        return double(2)
  break_outside_a_loop: |
    def double(x):
        return 2 * x
    if double(1) != 2:
        break
  await_at_the_top: |
    def double(x):
        return 2 * x
    await double(1)
  global_after_assignment: |
    calls = 0
    global calls
    def double(x):
        return 2 * x
  nonlocal_without_a_binding: |
    def double(x):
        return 2 * x
    def count():
        nonlocal calls
        calls += 1
  repeated_keyword: |
    def double(x):
        return 2 * x
    print(double(2), end="", end="")
  print_statement: |
    def double(x):
        return 2 * x
    print "done"
  tabs_and_spaces: |
    def double(x):
            y = 2 * x
    	return y
  only_warnings: |
    PATTERN = "\d+"
    def double(x):
        assert (x, "needed")
        return 0 if x is 0 else 2 * x
  semicolons: |
    import math; two = math.isqrt(4); double = lambda x: \
        two * x;
  helper_with_a_late_future:
    double.py: |
      from twos import TWO
      def double(x):
          return TWO * x
    twos.py: |
      TWO = 2
      from __future__ import division
  broken_file_never_imported:
    double.py: |
      def double(x):
          return 2 * x
    scratch.py: |
      for x in range(3)
          print(x
