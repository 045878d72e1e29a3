# The Boggle exercise. Paths are relative to this file. Only `reference` and `fixtures` are required.
function: find
reference: reference/boggle.py
fixtures: fixtures

title: Boggle
hooks: reference/boggle_hooks.py
mistakes: reference/mistakes
starter: reference/starter.py
recursion: true       # Flag solutions that do not recurse. Flags never change a score.
cap_percent: 95       # The most that a solution with a failed case can earn.

limits:               # These are the defaults; docs/limits.md explains each.
  case_cpu_seconds: 2
  submission_cpu_seconds: 8
  submission_wait_seconds: 20
  memory_megabytes: 256
  output_bytes: 2000
