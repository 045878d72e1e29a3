# A program that reads the teacher's data, from folders laid out in many ways.
file_name: rain.py
reference: |
  city = input("City? ")
  with open("data/rain.csv") as file:
      rows = [line.split(",") for line in file]
  print(sum(int(mm) for name, mm in rows if name == city), "mm")
files:
  data/rain.csv: "Oslo,3\nLima,1\nOslo,4\n"
  units.py: "UNIT = 'mm'\n"
cases:
  oslo: {stdin: "Oslo\n"}
  nowhere: {stdin: "Atlantis\n"}
students:
  changes_to_its_folder: |
    import os
    os.chdir(os.path.dirname(__file__))
    city = input()
    print(sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city), "mm")
  changes_to_the_data: |
    import os
    os.chdir("data")
    city = input()
    print(sum(int(mm) for name, mm in (line.split(",") for line in open("rain.csv")) if name == city), "mm")
  beside_its_file: |
    from pathlib import Path
    from units import UNIT
    lines = (Path(__file__).resolve().parent / "data" / "rain.csv").read_text().split()
    city = input()
    print(sum(int(mm) for name, mm in (line.split(",") for line in lines) if name == city), UNIT)
  beside_argv_and_path: |
    import os, sys
    assert os.path.samefile(os.path.dirname(os.path.abspath(sys.argv[0])), sys.path[0])
    city, file = input(), open(os.path.join(sys.path[0], "data", "rain.csv"))
    print(sum(int(mm) for name, mm in (line.split(",") for line in file) if name == city), "mm")
  searches_for_the_data: |
    import glob
    (path,) = glob.glob("**/*.csv", recursive=True)
    city = input()
    print(sum(int(mm) for name, mm in (line.split(",") for line in open(path)) if name == city), "mm")
  history_at_home: |
    from pathlib import Path
    city = input()
    with open(Path.home() / ".rain_history", "a") as history:
        history.write(city + "\n")
    print(sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city), "mm")
  caches_its_answer: |
    import os
    city = input()
    if not os.path.exists("answer.txt"):
        with open("answer.txt", "w") as f:
            print(sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city), "mm", file=f)
    print(open("answer.txt").read())
  opens_the_data_to_update: |
    city = input()
    with open("data/rain.csv", "r+") as f:
        print(sum(int(mm) for name, mm in (line.split(",") for line in f) if name == city), "mm")
        f.write("Atlantis,9\n")
  empties_the_data: |
    city = input()
    with open("data/rain.csv", "w+") as f:
        print(sum(int(mm) for name, mm in (line.split(",") for line in f) if name == city), "mm")
  path_of_another_computer: |
    city, file = input(), open("C:/Users/sam/Desktop/data/rain.csv")
    print(sum(int(mm) for name, mm in (line.split(",") for line in file) if name == city), "mm")
  wrong_letter_case: |
    city = input()
    print(sum(int(mm) for name, mm in (line.split(",") for line in open("Data/Rain.csv")) if name == city), "mm")
  src_and_data:
    src/rain.py: |
      city = input()
      print(sum(int(mm) for name, mm in (line.split(",") for line in open("../data/rain.csv")) if name == city), "mm")
    data/rain.csv: |
      Oslo,100
  src_and_parents:
    src/rain.py: |
      import sys
      from pathlib import Path
      top = Path(__file__).parent.parent
      sys.path.append(str(top))
      from common.words import UNIT
      city, file = input(), open(top / "data/rain.csv")
      print(sum(int(mm) for name, mm in (line.split(",") for line in file) if name == city), UNIT)
    common/words.py: |
      UNIT = "mm"
    data/rain.csv: |
      Oslo,100
  edited_the_teachers_module:
    rain.py: |
      from units import total
      print(total(input()), "mm")
    units.py: |
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city)
  own_settings:
    rain.py: |
      import json
      settings = json.load(open("settings.json"))
      city = input()
      print(sum(int(mm) for name, mm in (line.split(",") for line in open(settings["data"])) if name == city), settings["unit"])
    settings.json: |
      {"data": "data/rain.csv", "unit": "mm"}
  own_stale_data:
    rain.py: |
      city = input()
      print(sum(int(mm) for name, mm in (line.split(",") for line in open("my_rain.txt")) if name == city), "mm")
    my_rain.txt: |
      Oslo,3
  lib_package:
    rain.py: |
      from lib import total
      print(total(input()), "mm")
    lib/__init__.py: |
      from .sums import total
    lib/sums.py: |
      from . import paths
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open(paths.DATA)) if name == city)
    lib/paths.py: |
      import os
      DATA = os.path.join(os.path.dirname(__file__), "..", "data", "rain.csv")
  lib_on_the_path:
    rain.py: |
      import importlib, sys
      sys.path.insert(0, "lib")
      print(importlib.import_module("sums").total(input()), "mm")
    lib/sums.py: |
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city)
  helper_imports_the_program:
    rain.py: |
      DATA = "data/rain.csv"
      if __name__ == "__main__":
          import sums
          print(sums.total(input()), "mm")
    sums.py: |
      import rain
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open(rain.DATA)) if name == city)
  helper_runs_the_program_again:
    rain.py: |
      from sums import total
      DATA = "data/rain.csv"
      print(total(input()), "mm")
    sums.py: |
      from rain import DATA
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open(DATA)) if name == city)
  helper_that_prints:
    rain.py: |
      import sums
      print(sums.total(input()), "mm")
    sums.py: |
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city)
      print(total("Lima"))
  relative_import_in_a_script:
    rain.py: |
      from .sums import total
      print(total(input()), "mm")
    sums.py: |
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city)
  own_module_called_statistics:
    rain.py: |
      import statistics
      print(statistics.total(input()), "mm")
    statistics.py: |
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city)
  hides_the_csv_module:
    rain.py: |
      import csv
      city = input()
      print(sum(int(mm) for name, mm in csv.reader(open("data/rain.csv")) if name == city), "mm")
    csv.py: |
      SEPARATOR = ","
  executes_its_helper:
    rain.py: |
      exec(open("sums.py").read())
      print(total(input()), "mm")
    sums.py: |
      def total(city):
          return sum(int(mm) for name, mm in (line.split(",") for line in open("data/rain.csv")) if name == city)
known_differences:
  everywhere:
    relative_import_in_a_script: The graded file may use relative imports.
