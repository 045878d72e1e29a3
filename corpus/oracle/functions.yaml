# One function that reads the teacher's data, called as a module's.
file_name: words.py
reference: |
  def starting(letter):
      if len(letter) != 1:
          raise ValueError("one letter")
      with open("words.txt") as file:
          return sorted(word for word in file.read().split() if word[0] == letter)
files:
  words.txt: "bat\nant\nbee\nape\n"
cases:
  once: {call: starting("a")}
  twice: {script: "starting('b')\nstarting('a')\n"}
  refused: {call: starting("ab")}
students:
  loads_at_the_top: |
    import os
    os.chdir(os.path.dirname(os.path.abspath(__file__)))
    WORDS = sorted(open("words.txt").read().split())
    def starting(letter):
        if len(letter) != 1:
            raise ValueError
        return [w for w in WORDS if w.startswith(letter)]
    if __name__ == "__main__":
        print(starting(input()))
  reads_an_open_file_again: |
    FILE = open("words.txt")
    def starting(letter):
        (letter,) = letter
        return sorted(w.strip() for w in FILE if w[0] == letter)
  rewinds_an_open_file: |
    FILE = open("words.txt")
    def starting(letter):
        (letter,) = letter
        FILE.seek(0)
        return sorted(w.strip() for w in FILE if w[0] == letter)
  shared_default: |
    def starting(letter, found=[]):
        (letter,) = letter
        found += [w.strip() for w in open("words.txt") if w[0] == letter]
        return sorted(found)
  makes_a_folder_and_logs: |
    import logging, os
    os.mkdir("logs")
    logging.basicConfig(filename="logs/words.log", level=logging.INFO)
    def starting(letter):
        logging.info("asked for %s", letter)
        (letter,) = letter
        return sorted(w.strip() for w in open("words.txt") if w[0] == letter)
  scratch_file_from_the_top: |
    with open("sorted.txt", "w") as out:
        out.writelines(sorted(open("words.txt")))
    def starting(letter):
        (letter,) = letter
        return [w.strip() for w in open("sorted.txt") if w[0] == letter]
  appends_to_a_scratch_file: |
    def starting(letter):
        (letter,) = letter
        with open("found.txt", "a") as out:
            out.writelines(w for w in open("words.txt") if w[0] == letter)
        return sorted(open("found.txt").read().split())
  database_from_the_top: |
    import sqlite3
    db = sqlite3.connect("words.db")
    db.execute("create table words (word)")
    db.executemany("insert into words values (?)", [[w.strip()] for w in open("words.txt")])
    db.commit()
    def starting(letter):
        (letter,) = letter
        rows = db.execute("select word from words where word like ? order by 1", [letter + "%"])
        return [word for (word,) in rows]
  pickles_its_own_class: |
    from __future__ import annotations
    import dataclasses, pickle
    @dataclasses.dataclass(order=True)
    class Word:
        text: str
    def starting(letter):
        (letter,) = letter
        words = pickle.loads(pickle.dumps([Word(w.strip()) for w in open("words.txt")]))
        return [w.text for w in sorted(words) if w.text[0] == letter]
  optional_package: |
    try:
        from not_installed import natsorted as ordered
    except ImportError:
        ordered = sorted
    def starting(letter):
        (letter,) = letter
        return ordered(w.strip() for w in open("words.txt") if w[0] == letter)
  unused_unlisted_package: |
    import numpy, operator
    def starting(letter):
        (letter,) = letter
        return sorted(w.strip() for w in open("words.txt") if operator.eq(w[0], letter))
  forgot_an_import: |
    def starting(letter):
        (letter,) = letter
        return sorted(w.strip() for w in open(os.path.abspath("words.txt")) if w[0] == letter)
  global_only_under_main: |
    def starting(letter):
        (letter,) = letter
        return sorted(w for w in words if w[0] == letter)
    if __name__ == "__main__":
        words = open("words.txt").read().split()
  asserts_instead_of_raising: |
    from os import *
    def starting(letter):
        assert len(letter) == 1
        return sorted(w.strip() for w in open("words.txt") if w[0] == letter)
  circular_helper:
    words.py: |
      import loader
      NAME = "words.txt"
      def starting(letter):
          (letter,) = letter
          return [w for w in loader.load() if w[0] == letter]
    loader.py: |
      import words
      def load():
          return sorted(open(words.NAME).read().split())
  package_with_its_own_data:
    words.py: |
      import pkgutil
      from lib.text.reading import load
      def starting(letter):
          (letter,) = letter
          banned = pkgutil.get_data("lib", "banned.txt").decode().split()
          return [w for w in load() if w[0] == letter and w not in banned]
    lib/__init__.py: ""
    lib/banned.txt: |
      darn
    lib/text/reading.py: |
      def load():
          return sorted(open("words.txt").read().split())
