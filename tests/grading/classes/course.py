"""Rosters and hand-ins as course sites and students make them."""

import csv
import io
import itertools
import zipfile

from webapp.core import Recipe, Search
from webapp.grading.classes.files import File, Unpacker
from webapp.grading.classes.grades import Grading, Rules
from webapp.grading.classes.index import require_set
from webapp.grading.classes.roster import read_roster
from webapp.grading.classes.sets import named_set, zip_of

GIVEN = "Ann José Wei Zoë Omar Mary-Jane Søren Priya Tom Ngozi Łukasz Yuki".split()  # noqa: SIM905
FAMILY = ["Lee", "García", "O'Brien", "van der Berg", "Müller", "Chen", "Okafor", "Nguyễn"]
FAMILY += ["Smith-Jones", "Kowalski", "Haddad", "Tanaka", "Silva", "Novak", "Roy", "Ito", "Berg"]
WRONG = "No path exists.\n"  # to any maze that has one


def people(count):
    """Given and family names."""
    return [(given, family) for family, given in itertools.product(FAMILY, GIVEN)][:count]


def canvas_gradebook(students):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Maze (4711)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "10.00", "(read only)"],
        *(
            [f"{family}, {given}", 50_000 + n, f"S{n:07}", f"login{n}", "CS 315", "", ""]
            for n, (given, family) in enumerate(students)
        ),
        ["Student, Test", 99_999, "", "6f1ed002ab5595859014ebf0951522d9", "CS 315", "", ""],
    ]
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def canvas_name(n, given, family, name="answer.txt", late=False):
    joined = "".join(filter(str.isalpha, family + given)).lower()
    return f"{joined}_{'LATE_' * late}{50_000 + n}_{7_000_000 + n}_{name}"


def moodle_name(n, given, family, name="answer.txt"):
    return f"{given} {family}_{300 + n}_assignsubmission_file_/{name}"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def table_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def keys_in(set_zip):
    """Each student's key, in the roster's order."""
    files = unzipped(set_zip)
    rows = table_in(files["index.csv"])
    return [files[row["file"].replace("mazes/", "solutions/")] for row in rows]


def set_for(roster, side=11, seed=5, loops=0):
    data = roster if isinstance(roster, bytes) else "\n".join(roster).encode()
    return zip_of(named_set(Recipe(side, side, seed=seed, loops=loops), read_roster(data)))


def graded(against, *uploads, require="", site=""):
    """`against` is a maze or a set's zip. An upload is a File, or a zip's contents."""
    unpacker = Unpacker(8 << 20)
    if isinstance(against, bytes):
        against = require_set(unpacker.flatten([File("set.zip", against)]))
    files = [u if isinstance(u, File) else File("submissions.zip", zipped(u)) for u in uploads]
    return Grading(against, unpacker.flatten(files), Rules(Search(), require, site)).grades()


def standings(grades):
    return [(grade.student, grade.standing) for grade in grades]
