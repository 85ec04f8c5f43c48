"""A roster: plain names, or the gradebook that Canvas or Moodle exports."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice, takewhile
from operator import not_

from webapp.core.errors import MazeError, TooLargeError, quoted
from webapp.formats.read.lines import decode
from webapp.grading.classes.names import tidied, unaccented, words_of

MAX_STUDENTS = 1_000
MAX_NAME = 200  # characters
MAX_ROSTER_BYTES = 4 * 1024 * 1024

_MOST_ROWS = 2 * MAX_STUDENTS
_TOO_MANY = f"A roster holds up to {MAX_STUDENTS:,} students."
# What each column is called, once its heading is run together in lower case.
_HEADINGS = {
    "name": "student students name names fullname studentname studentnames displayname "
    "sortablename vollstandigername nomcomplet nombrecompleto",
    "given": "firstname givenname first forename vorname prenom nombre nome voornaam",
    "family": "lastname surname familyname last nachname nomdefamille nom apellidos apellido "
    "cognome sobrenome achternaam",
    "id": "id sisuserid sisloginid idnumber identifier studentid studentnumber sid username login "
    "email emailaddress emailadresse idnummer matrikelnummer adressedecourriel direcciondecorreo",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
# Canvas puts these among the students. The last two are its Student View.
_NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")
_EMAIL = re.compile(r"[<(]?([\w.+'-]{1,64}@[\w.-]+)[>)]?")
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•]) +")


@dataclass(frozen=True)
class Student:
    name: str
    canvas_id: str = ""  # the number that Canvas puts in the names of their files
    other_ids: tuple[str, ...] = ()  # logins, addresses and student numbers


def read_roster(data: bytes) -> list[Student]:
    if len(data) > MAX_ROSTER_BYTES:
        raise TooLargeError(f"A roster is at most {MAX_ROSTER_BYTES // 2**20} MB.")
    rows = _rows(_text(data))
    students = []
    for student in _students(rows):
        if _plain(student.name) not in ("", *_NOT_STUDENTS):
            students.append(_checked(student))
        if len(students) > MAX_STUDENTS:
            raise TooLargeError(_TOO_MANY)
    if not students:
        raise MazeError("The roster has no names. Give one to a line, or a gradebook's CSV file.")
    # The same ids on two rows are one student in two sections. Bare namesakes are two people.
    return [
        student
        for index, student in enumerate(students)
        if not (student.canvas_id or student.other_ids) or student not in students[:index]
    ]


def _text(data: bytes) -> str:
    try:
        text = decode(data)
    except MazeError:
        raise MazeError("The roster is not text. Export or save it as CSV.") from None
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise MazeError(
            f"The roster is not UTF-8, so line {line:,} would be misspelt. "
            "In Excel, use Save As, CSV UTF-8.",
            line,
        )
    return text


def _rows(text: str) -> list[list[str]]:
    first_line = text.lstrip().partition("\n")[0]
    delimiter = "\t" if "\t" in first_line else max(",;", key=first_line.count)
    if ";" in first_line and first_line.count(",") <= first_line.count(";") + 1:
        delimiter = ";"  # Doe, Jane; Ray, Bob
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        rows = [row[:_MOST_ROWS] for row in islice(filter(any, reader), _MOST_ROWS + 1)]
    except csv.Error:
        raise MazeError("The roster has a quotation mark that is never closed.") from None
    if len(rows) > _MOST_ROWS:
        raise TooLargeError(_TOO_MANY)
    if any("\n" in row[0].strip() for row in rows):
        raise MazeError("The roster has a quotation mark that is not closed on its line.")
    return rows


def _plain(text: str) -> str:
    return unaccented("".join(words_of(text[: 2 * MAX_NAME])))


def _students(rows: list[list[str]]) -> Iterator[Student]:
    for index, row in enumerate(rows[:3]):  # a title may stand above the headings
        headings = list(map(_plain, row[:50]))
        roles = [_ROLES.get(heading, "") for heading in headings]
        if {"name", "given", "family"} & set(roles) and (index == 0 or len(row) > len(rows[0])):
            return (_under_headings(row, headings, roles) for row in rows[index + 1 :])
    if len(rows) == 1 and _is_list_of_names(rows[0]):
        rows = [[name] for name in rows[0]]
    if len(rows) > 1 and len(rows[0]) > 2 and not _has_ids(rows[0]) and _has_ids(rows[-1]):
        raise MazeError(
            "The roster's first row does not show which column has names. Call it Name."
        )
    return map(_without_headings, rows)


def _is_list_of_names(fields: list[str]) -> bool:
    """ "Ann, Bob, Cy" and "Ann Lee, Bob Ray" are lists, but "Lee, Ann" is one name."""
    several = len(fields) > 2 or all(" " in field.strip() for field in fields)
    return several and not _has_ids(fields)


def _is_id(field: str) -> bool:
    return bool(re.fullmatch(r"\S*[\d@]\S*", field.strip()[:MAX_NAME]))


def _has_ids(fields: list[str]) -> bool:
    return any(map(_is_id, fields))


def _under_headings(row: list[str], headings: list[str], roles: list[str]) -> Student:
    def values(role: str) -> list[str]:
        return [tidied(value) for value, its in zip(row, roles, strict=False) if its == role]

    if len(headings) == 1:
        return _without_headings(row)  # Doe, Jane is still one name
    whole, given, family = (values(role)[:1] for role in ("name", "given", "family"))
    name = " ".join((given or whole) + family if family else whole or given)
    is_canvas = headings[0] in ("student", "lastname") and "id" in headings[1:3]
    canvas_id = dict(zip(headings, row, strict=False)).get("id", "").strip() if is_canvas else ""
    # Moodle's grading worksheet says "Participant 12345".
    ids = [value.rpartition(" ")[2] for value in values("id")]
    return Student(name.strip(), canvas_id, tuple(id_ for id_ in ids if id_ not in ("", canvas_id)))


def _without_headings(row: list[str]) -> Student:
    """The first fields that are not ids make the name, as in `Doe, Jane, 12345, Section A`."""
    fields = [tidied(field[: 2 * MAX_NAME]) for field in row[:50] if field.strip()]
    ids = [address for field in fields for address in _EMAIL.findall(field)]
    ids += [field for field in fields if _is_id(field) and "@" not in field and len(fields) > 1]
    texts = ["" if field in ids else _EMAIL.sub("", _BULLET.sub("", field)) for field in fields]
    parts = list(takewhile(bool, dropwhile(not_, map(tidied, texts))))
    name = ", ".join(parts[: 2 if ids else 3]) or next(iter(ids), "")
    return Student(name, other_ids=tuple(ids))


def _checked(student: Student) -> Student:
    if len(student.name) > MAX_NAME:
        raise MazeError(f"{quoted(student.name)} is past the limit of {MAX_NAME} letters a name.")
    return student
