"""A grade reaches its own student's row, at the right scale, or no row at all."""

import csv
import io
import random
from fractions import Fraction

import pytest

from grader.classlist import roster
from grader.classlist import table as tables
from grader.classlist.people import group_name, match
from grader.common.errors import InputError
from grader.gradebooks import columns, term
from grader.gradebooks.filling import Filling
from grader.gradebooks.stored import Results, Stored
from grader.intake import download
from grader.intake.person import Person
from grader.judging.grades import Status
from grader.reports.wording import say
from tests.support import RIGHT, boggle, cli, grade, table, write, zipped

CANVAS = "Student,ID,SIS Login ID,Section,HW (1)\nPoints Possible,,,,10\n"


def export(folder, book, *options):
    write(folder, {"book.csv": book})
    return cli(
        folder, "export", "results", "--gradebook", "book.csv", "--output", "o.csv", *options
    )


def cells(folder):
    """The last column of the exported file."""
    return [list(row.values())[-1] for row in table(folder / "o.csv")]


def last_cell(folder, book):
    """What full marks for Bo Marsh put in the last cell of a gradebook, without the command."""
    listing = tables.read(write(folder, {"book.csv": book}) / "book.csv")
    column = columns.find(listing, None, None)
    bo = Stored(Person("6", "Bo Marsh", labels=("6",)), Status.GRADED, Fraction(1))
    filled = Filling(listing, column, column.points, False, False).fill([bo])
    return list(csv.reader(io.StringIO(filled.decode())))[-1][-1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = boggle(tmp_path_factory.mktemp("who"))
    rows = "id,name\n1001,Sam Lee\n2002,Sam Lee\n3,Lina Haddad\n4,Na Li\n5,Ada Quill\n6,Bo Marsh\n"
    write(folder, {"roster.csv": rows})
    files = {f"{name}.py": RIGHT for name in ("1001", "lina", "ada_quill", "6")}
    graded = grade(folder, files, "--roster", "roster.csv")
    assert "lina (in doubt: Lina Haddad (3), Na Li (4))" in graded.ran.out
    return folder


def test_the_id_of_someone_missing_outranks_a_name(folder):
    ran = export(folder, "id,name,grade\n2002,Sam Lee,\n")
    assert cells(folder) == [""]
    assert "not matched in the gradebook:\n  Sam Lee (1001)\n" in ran.out


def test_export_lists_matches_by_name_and_spares_those_in_doubt(folder):
    book = "id,name,grade\n1001,Sam Lee,\n2002,Sam Lee,\n4,Na Li,\n5,Ada Quill,\n6,Bo Marsh,\n"
    ran = export(folder, book, "--zero-missing")
    assert cells(folder) == ["100.00", "0.00", "", "100.00", "100.00"]
    assert "by name alone, so check them:\n  ada_quill = Ada Quill (5)\n" in ran.out
    assert "Not given 0, because an unmatched submission may be theirs:\n  Na Li (4)\n" in ran.out


def test_a_row_of_totals_is_not_a_missing_student(folder):
    rows = "Sam Lee,1001,s,A,\nAda Quill,5,a,A,\nBo Marsh,6,b,A,\nTotal,,,,\n"
    export(folder, CANVAS + rows, "--zero-missing")
    assert cells(folder) == ["10", "10.00", "10.00", "10.00", ""]


def test_a_roster_lists_matches_by_name(folder):
    handed_in = download.read(folder / "class", "boggle.py", []).submissions
    (doubt,) = roster.enrol(handed_in, tables.read(folder / "roster.csv")).doubts
    assert say(doubt).endswith("check them: ada_quill = Ada Quill (5)")


@pytest.mark.parametrize("options", [[], ["--roster", "book.csv"]])
def test_a_canvas_group_with_a_repeated_login_is_filled_by_id_without_zeros(exercise, options):
    book = CANVAS + '"Quill, Ada",101,x,A,\n"Marsh, Bo",102,x,A,\n"Reed, Cy",103,x,A,\n'
    write(exercise, {"book.csv": book})
    grade(exercise, {"team1_101_9001_x.py": RIGHT, "reedcy_103_9002_x.py": RIGHT}, *options)
    ran = export(exercise, book, "--zero-missing")
    assert cells(exercise) == ["10", "10.00", "", "10.00"] and "a group's (team1)" in ran.out
    ran = cli(exercise, "export", "results", "--output", "o.csv", "--zero-missing")
    assert "0" not in cells(exercise) and ("a group's (team1)" in ran.out) == bool(options)


@pytest.mark.parametrize(
    ("written", "name", "is_group"),
    [
        ("quillada", "Ada Marie Quill", False),
        ("mllersren", "Søren Møller", False),
        ("steamerjo", "Jo Steamer", False),
        ("thesnakes", "Ada Quill", True),
        ("quillandmarsh", "Ada Quill", True),
        ("projectgroup2", "", True),
    ],
)
def test_a_groups_name_is_told_from_a_students(written, name, is_group):
    assert bool(group_name(Person("1", written, {"canvas": "1"}), Person("1", name))) == is_group


def test_numbers_that_agree_for_others_tell_namesakes_apart():
    ours = [Person("1", "Ada Quill", labels=("1",)), Person("2", "Sam Lee", labels=("2",))]
    theirs = [Person("a", "Ada Quill", {"school": "1"}), Person("b", "Sam Lee", {"school": "3"})]
    assert match(ours, theirs).pairs == {0: 0}


def test_a_school_number_that_is_a_strangers_canvas_id_matches_nobody():
    sam, ada = Person("7", "Sam Lee", labels=("7",)), Person("7", "Ada Quill", {"canvas": "7"})
    assert match([sam], [ada]).pairs == {}


def test_a_gradebook_joins_a_login_and_an_id_that_the_roster_could_not():
    ours = [Person("aquill", labels=("aquill",)), Person("5", "Ada Quill", labels=("5",))]
    row = Person("9", "Ada Quill", {"school": "5", "login": "aquill"})
    assert match(ours, [row], absent={1}).pairs == {0: 0}


@pytest.mark.parametrize(
    ("points", "cell"),
    [
        ("1,000", None),
        ("1.000", None),
        ("10 5", None),
        pytest.param("9" * 5000, None, id="huge"),
        ("1 000", "1000.00"),
        ("1\u202f000,50", "1000,50"),
        ("1'000", "1000.00"),
        ("1,000.00", "1000.00"),
        ("1,000,000", "1000000.00"),
        ("10,5", "10,50"),
    ],
)
def test_points_are_read_in_one_way_or_asked_for(tmp_path, points, cell):
    for book in (
        CANVAS.replace("10", f'"{points}"') + "Bo Marsh,6,b,A,\n",
        f'Username,"HW [Total Pts: {points} Score] |1"\n6,\n',
        f'Username,End-of-Line Indicator,"HW Points Grade <Numeric MaxPoints:{points}>"\n6,#,\n',
    ):
        if cell:
            assert last_cell(tmp_path, book) == cell
        else:
            with pytest.raises(InputError, match=r"--points|Shorten it"):
                last_cell(tmp_path, book)


@pytest.mark.parametrize(
    "header",
    [
        "Apellidos,Nombre,Nombre de usuario,T [Total de puntos: hasta 30 Puntuación] |2,"
        "HW [Total de puntos: 10 Puntuación] |1",
        "Nom,Prénom,Nom d'utilisateur,Disponibilité,HW [Total des points : 10 Note] |1",
        "Efternamn,Förnamn,Användarnamn,Tillgänglighet,HW [Totalt: 10] |1",
    ],
)
def test_blackboard_in_other_languages(tmp_path, header):
    assert last_cell(tmp_path, f"{header}\nMarsh,Bo,6,,\n") == "10.00"


@pytest.mark.parametrize(
    ("book", "words"),
    [
        ("Namn,HW [Totalt: 10] |1\nBo Marsh,\n", "column of usernames was not recognised"),
        ("Nombre de usuario,HW [Total: 10 Porcentaje] |1\n6,\n", "does not show points"),
        ("Username,HW [Totalt: 10 Procent] |1\n6,\n", "--points"),
        pytest.param(f"id,name,grade\n6,{'a ' * 100_000},\n", "book.csv:2: this name", id="long"),
    ],
)
def test_a_gradebook_that_cannot_be_read_gets_its_cause(folder, book, words):
    ran = export(folder, book)
    assert ran.code == 2 and words in ran.err and len(ran.err) < 200


NAMES = ("Na Li", "Li Na", "Lina Haddad", "Lina Lee", "Ann Abel", "Anna Bel", "Zoë Lee", "Zoe Lee")
UPLOADS = (
    ["{last}{first}_{canvas}_9{canvas}_x.py"],
    ["HW_{login}_attempt_2026-03-02-23-41-07_x.py"],
    ["7{canvas}-88 - {first} {last} - Mar 2, 2026 941 PM - x.py"],
    ["{first} {last}_8{canvas}_assignsubmission_file/x.py"],
    ["{school}.py", "{login}.py", "{first}_{last}.py", "{last}{first}.py", "{first}.py"],
    ["{school}.py", "{first}.py"],
)
ROSTERS = (
    {"id": "{school}", "name": "{first} {last}"},
    {"id": "{school}", "login": "{login}", "name": "{last}, {first}"},
    {
        "Student": "{last}, {first}",
        "ID": "{canvas}",
        "SIS User ID": "{school}",
        "SIS Login ID": "{login}",
    },
    {"Last Name": "{last}", "First Name": "{first}", "Username": "{login}", "Last Access": ""},
)


def _listing(path, form, students):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([*(cell.format(**each) for cell in form.values()), ""] for each in students)
        csv.writer(file).writerows([[*form, "HW"], *rows])
    return tables.read(path)


def _class(chance):
    return [
        dict(zip(("first", "last"), chance.choice(NAMES).split(), strict=True))
        | {"number": number}
        | {"canvas": 100 + number, "school": 5000 + number, "login": f"u{number}x"}
        for number in range(1, chance.randint(3, 8))
    ]


def _week(folder, chance, students, *, has_roster=True):
    """The results of some who hand in, in any LMS. Each score is its student's number."""
    # Without a roster, namesakes' files would be the same file to any reader.
    forms = chance.choice(UPLOADS if has_roster else [*UPLOADS[:4], ["{school}.py", "{login}.py"]])
    files = {
        chance.choice(forms).format(**each): str(each["number"])
        for each in chance.sample(students, chance.randint(2, len(students)))
    }
    write(folder, {"class.zip": zipped(files)})
    handed_in, missing = download.read(folder / "class.zip", "x.py", []).submissions, []
    if has_roster:
        everyone = _listing(folder / "roster.csv", chance.choice(ROSTERS), students)
        enrolled = roster.enrol(handed_in, everyone)
        handed_in, missing = enrolled.submissions, enrolled.missing
    return [
        Stored(each.handin.person, Status.GRADED, Fraction(int(source)))
        for each in handed_in
        for source in each.files.values()
    ] + [Stored(each.handin.person, Status.MISSING, None, each.handin.in_doubt) for each in missing]


def test_no_grade_reaches_another_persons_row(tmp_path):
    """The roster has everyone, and the gradebook only some."""
    filled = 0
    for seed in range(400):
        chance = random.Random(seed)
        students = _class(chance)
        results = _week(tmp_path, chance, students)
        some = chance.sample(students, chance.randint(1, len(students)))
        book = _listing(tmp_path / "book.csv", chance.choice(ROSTERS), some)
        filling = Filling(book, columns.find(book, "HW", None), Fraction(1), False, False)
        rows = csv.DictReader(io.StringIO(filling.fill(results).decode()))
        for student, row in zip(some, rows, strict=True):
            assert row["HW"] in ("", f"{student['number']}.00"), f"seed {seed}"
        filled += len(filling.changes)
    assert filled > 400  # Matching nobody would be safe too.


def test_no_total_holds_two_peoples_grades_and_no_grade_is_lost(tmp_path):
    """Each week has its own LMS and kind of roster, and some weeks have no roster."""
    joined = 0
    for seed in range(140):
        chance = random.Random(seed)
        students = _class(chance)
        rosters = [True, *(chance.random() < 0.7 for _ in range(chance.randint(1, 3)))]
        weeks = [_week(tmp_path, chance, students, has_roster=each) for each in rosters]
        chance.shuffle(weeks)
        folders = [Results(tmp_path, str(n), Fraction(1), week, []) for n, week in enumerate(weeks)]
        (_, *rows), _ = term.gradebook(folders, None, False)
        for position, week in enumerate(weeks, 2):
            written = sorted(int(row[position]) for row in rows if row[position])
            assert written == sorted(each.share for each in week if each.share), f"seed {seed}"
        for _, _, *scores, total, _, _ in rows:
            numbers = [int(score) for score in scores if score]
            assert total in ("", str(sum(numbers))), f"seed {seed}"
            assert len(set(numbers)) <= 1 or not total, f"seed {seed}"
            joined += len(numbers) > 1 and bool(total)
    assert joined > 140  # Joining nobody would be safe too.
