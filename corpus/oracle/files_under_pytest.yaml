# File handling under a pytest file. Each student writes each function in another way.
file_name: notes.py
reference: |
  import os
  def log(path, line):
      with open(path, "a") as file:
          file.write(line + "\n")
  def backup(path):
      with open(path) as old, open(path + ".bak", "w") as new:
          new.write(old.read())
  def tidy(folder):
      names = sorted(name for name in os.listdir(folder) if name.endswith(".bak"))
      for name in names:
          os.remove(os.path.join(folder, name))
      return names
  def save(scores, path):
      with open(path, "w") as file:
          file.write(repr(scores))
  def load(path):
      with open(path) as file:
          return eval(file.read())
tests:
  test_notes.py: |
    import os
    from pathlib import Path
    import notes
    def test_log(tmp_path):
        path = tmp_path / "log.txt"
        notes.log(str(path), "one")
        notes.log(str(path), "two")
        assert path.read_text() == "one\ntwo\n"
    def test_backup():
        Path("diary.txt").write_text("dear diary\n")
        notes.backup("diary.txt")
        assert Path("diary.txt.bak").read_text() == Path("diary.txt").read_text() == "dear diary\n"
    def test_tidy(tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        os.mkdir("old")
        for name in ("a.bak", "b.txt", "c.bak"):
            open(os.path.join("old", name), "w").close()
        assert notes.tidy("old") == ["a.bak", "c.bak"]
        assert os.listdir(tmp_path / "old") == ["b.txt"]
    def test_save_and_load(tmp_path):
        path = str(tmp_path / "scores")
        notes.save({"ada": 1}, path)
        notes.save({"ada": 3, "bo": 5}, path)
        assert notes.load(path) == {"ada": 3, "bo": 5}
students:
  names_from_os: |
    import json
    from os import fsync, listdir, remove
    from os.path import join
    from shutil import copy2
    def log(path, line):
        with open(path, "a") as f:
            print(line, file=f)
            f.flush()
            fsync(f.fileno())
    def backup(path):
        copy2(path, path + ".bak")
    def tidy(folder):
        gone = sorted(n for n in listdir(folder) if n.endswith(".bak"))
        for n in gone:
            remove(join(folder, n))
        return gone
    def save(scores, path):
        with open(path, "w") as f:
            json.dump(scores, f)
    def load(path):
        with open(path) as f:
            return json.load(f)
  pathlib_and_pickle: |
    import pickle
    from pathlib import Path
    def log(path, line):
        p = Path(path)
        p.touch()
        p.write_text(p.read_text() + line + "\n")
    def backup(path):
        p = Path(path).resolve()
        p.with_name(p.name + ".bak").write_bytes(p.read_bytes())
    def tidy(folder):
        found = sorted(Path(folder).glob("*.bak"))
        for p in found:
            p.unlink()
        return [p.name for p in found]
    def save(scores, path):
        with Path(path).open("wb") as f:
            pickle.dump(scores, f)
    def load(path):
        return pickle.loads(Path(path).read_bytes())
  glob_and_sqlite: |
    import os, shutil, sqlite3
    from glob import glob
    os.makedirs("logs", exist_ok=True)
    def log(path, line):
        for name in (path, "logs/all.txt"):
            f = open(name, "a+")
            f.write(line + "\n")
            f.close()
    def backup(path):
        shutil.copy(path, path + ".bak")
    def tidy(folder):
        here = os.getcwd()
        os.chdir(folder)
        names = sorted(glob("*.bak"))
        for name in names:
            os.unlink(name)
        os.chdir(here)
        return names
    def save(scores, path):
        db = sqlite3.connect(path)
        db.execute("create table if not exists s (name text primary key, score int)")
        db.executemany("replace into s values (?, ?)", scores.items())
        db.commit()
        db.close()
    def load(path):
        return dict(sqlite3.connect(path).execute("select * from s"))
  temporary_files_and_csv: |
    import csv, os, shutil, tempfile
    def log(path, line):
        old = open(path).read() if os.path.exists(path) else ""
        with tempfile.NamedTemporaryFile("w", delete=False, dir=os.path.dirname(path)) as f:
            f.write(old + line + "\n")
        os.replace(f.name, path)
    def backup(path):
        with tempfile.TemporaryDirectory() as d:
            shutil.move(shutil.copyfile(path, os.path.join(d, "copy")), path + ".bak")
    def tidy(folder):
        trash = tempfile.mkdtemp()
        for entry in list(os.scandir(folder)):
            if entry.is_file() and entry.name.endswith(".bak"):
                shutil.move(entry.path, trash)
        names = sorted(os.listdir(trash))
        shutil.rmtree(trash)
        return names
    def save(scores, path):
        with open(path, "w", newline="") as f:
            csv.writer(f).writerows(scores.items())
    def load(path):
        with open(path, newline="") as f:
            return {name: int(score) for name, score in csv.reader(f)}
  descriptors_and_zip: |
    import fnmatch, os, stat, zipfile
    def log(path, line):
        fd = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
        os.write(fd, (line + "\n").encode())
        os.close(fd)
    def backup(path):
        with open(path, "rb") as old, open(path + ".bak", "xb") as new:
            new.write(old.read(os.path.getsize(path)))
        os.chmod(path + ".bak", stat.S_IRUSR | stat.S_IWUSR)
        os.utime(path + ".bak")
    def tidy(folder):
        gone = []
        for top, _, names in os.walk(folder):
            for name in fnmatch.filter(names, "*.bak"):
                os.remove(top + os.sep + name)
                gone.append(name)
        return sorted(gone)
    def save(scores, path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as z:
            for name in scores:
                z.writestr(name, str(scores[name]))
    def load(path):
        with zipfile.ZipFile(path) as z:
            return {name: int(z.read(name)) for name in z.namelist()}
  unclosed_and_shelve: |
    import os, pathlib, shelve
    def log(path, line):
        open(path, "a").write(line + "\n")
    def backup(path):
        out = open(path + ".bak", "w")
        for line in open(path):
            out.write(line)
    def tidy(folder):
        found = [p for p in pathlib.Path(folder).iterdir() if p.suffix == ".bak"]
        for p in found:
            if os.access(p, os.W_OK):
                os.remove(p)
        return sorted(p.name for p in found)
    def save(scores, path):
        with shelve.open(path) as db:
            db.update(scores)
    def load(path):
        with shelve.open(path) as db:
            return dict(db)
  logging_and_copytree: |
    import configparser, logging, os, shutil
    def log(path, line):
        handler = logging.FileHandler(path)
        logger = logging.getLogger("notes")
        logger.addHandler(handler)
        logger.warning(line)
        logger.removeHandler(handler)
        handler.close()
    def backup(path):
        with open(path) as old, open(path + ".bak", "w+") as new:
            shutil.copyfileobj(old, new)
            new.truncate()
    def tidy(folder):
        shutil.copytree(folder, "kept", ignore=shutil.ignore_patterns("*.bak"))
        gone = set(os.listdir(folder)) - set(os.listdir("kept"))
        shutil.rmtree(folder)
        os.rename("kept", folder)
        return sorted(gone)
    def save(scores, path):
        parser = configparser.ConfigParser()
        parser["scores"] = scores
        with open(path, "w") as f:
            parser.write(f)
    def load(path):
        parser = configparser.ConfigParser()
        parser.read(path)
        return {name: int(score) for name, score in parser["scores"].items()}
  wrong_modes: |
    import json, os
    def log(path, line):
        with open(path, "append") as f:
            f.write(line + "\n")
    def backup(path):
        with open(path, "a") as old, open(path + ".bak", "w") as new:
            old.seek(0)
            new.write(old.read())
    def tidy(folder):
        names = sorted(n for n in os.listdir(folder) if n.endswith(".bak"))
        for n in names:
            os.rmdir(os.path.join(folder, n))
        return names
    def save(scores, path):
        with open(path, "x") as f:
            json.dump(scores, f)
    def load(path):
        return json.load(open(path))
  more_wrong_modes: |
    import os, pickle, shutil
    def log(path, line):
        with open(path, "r+") as f:
            f.read()
            f.write(line + "\n")
    def backup(path):
        with open(path) as old, open(path + ".bak", "rw") as new:
            new.write(old.read())
    def tidy(folder):
        names = sorted(n for n in os.listdir(folder) if n.endswith(".bak"))
        for n in names:
            shutil.rmtree(os.path.join(folder, n))
        return names
    def save(scores, path):
        with open(path, "wb", encoding="utf-8") as f:
            pickle.dump(scores, f)
    def load(path):
        with open(path, "rb") as f:
            return pickle.load(f)
  never_flushed: |
    import os, sqlite3
    files = []
    def log(path, line):
        files.append(open(path, "a"))
        files[-1].write(line + "\n")
    def backup(path):
        os.rename(path, path + ".bak")
    def tidy(folder):
        names = sorted(n for n in os.listdir(folder) if n.endswith(".bak"))
        for n in names:
            os.remove(n)
        return names
    def save(scores, path):
        db = sqlite3.connect(path)
        db.execute("create table if not exists s (name text primary key, score int)")
        db.executemany("replace into s values (?, ?)", scores.items())
        db.close()
    def load(path):
        return dict(sqlite3.connect(path).execute("select * from s"))
  missing_folders: |
    import json, os
    def log(path, line):
        os.mkdir(os.path.dirname(path))
        with open(path, "a") as f:
            f.write(line + "\n")
    def backup(path):
        with open("backups/" + path, "w") as f:
            f.write(open(path).read())
        os.rename("backups/" + path, path + ".bak")
    def tidy(folder):
        names = sorted(n for n in os.listdir(folder) if n.endswith(".bak"))
        for n in names:
            os.remove(folder + "\\" + n)
        return names
    def save(scores, path):
        with open(path, "w") as f:
            f.write(json.dumps(scores))
    def load(path):
        with open(path) as f:
            return json.loads(f.read())
  with_a_helper:
    notes.py: |
      import os
      from storage.disk import load, read, save, write
      os.makedirs("cache")
      def log(path, line):
          try:
              old = read(path)
          except FileNotFoundError:
              old = ""
          write(path, old + line + "\n")
      def backup(path):
          write(path + ".bak", read(path))
      def tidy(folder):
          kinds = read(os.path.join(os.path.dirname(__file__), "kinds.txt")).split()
          names = sorted(n for n in os.listdir(folder) if os.path.splitext(n)[1] in kinds)
          for n in names:
              os.remove(f"{folder}/{n}")
          return names
    kinds.txt: ".bak\n.tmp\n"
    storage/disk.py: |
      import codecs, gzip, io, json
      def read(path):
          with codecs.open(path, encoding="utf-8") as f:
              return f.read()
      def write(path, text):
          with io.open(path, "w") as f:
              f.write(text)
      def save(scores, path):
          with gzip.open(path, "wt") as f:
              json.dump(scores, f)
      def load(path):
          with gzip.open(path, "rt") as f:
              return json.load(f)
