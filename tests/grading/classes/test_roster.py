import pytest

from tests.grading.classes.course import canvas_gradebook
from webapp.core import MazeError, TooLargeError
from webapp.grading.classes.roster import Student, read_roster

BOTH = ["Ann Lee", "José García"]
SORTABLE = ["Lee, Ann", "García, José"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Lee\nJosé García\n", BOTH),
        ("\ufeff  Ann   Lee \r\n\r\nJose\u0301 Garci\u0301a", BOTH),
        ("Name\nAnn Lee\nJosé García", BOTH),
        ("First name,Email\nAnn,a@example.edu", ["Ann"]),
        ("1. Ann Lee\n2. José García", BOTH),
        ("Ann Lee, José García", BOTH),
        ("Ann, Bob, Cy", ["Ann", "Bob", "Cy"]),
        ("Lee, Ann", ["Lee, Ann"]),
        ("Lee, Ann\nGarcía, José", SORTABLE),
        ('"Lee, Ann"\n"García, José"', SORTABLE),
        ("Student\nLee, Ann\nGarcía, José", SORTABLE),
        ("Lee, Ann; García, José", SORTABLE),
        ("King, Martin, Jr.\nLee, Ann", ["King, Martin, Jr.", "Lee, Ann"]),
        ("Ann Lee <ann@example.edu>\nJosé García <jg@example.edu>", BOTH),
        ("Ann Lee,ann@example.edu\nJosé García,jg@example.edu", BOTH),
        ("1001\tAnn Lee\n1002\tJosé García", BOTH),
        ("Ann Lee,1001,Section A\nJosé García,1002,Section B", BOTH),
        ("alee2\njgarcia", ["alee2", "jgarcia"]),
        ('Robert "Bob" Ray\nAnn Lee', ['Robert "Bob" Ray', "Ann Lee"]),
        ("Ann Lee\nAnn Lee", ["Ann Lee", "Ann Lee"]),
        ("王伟\nИван Петров\nمحمد علي", ["王伟", "Иван Петров", "محمد علي"]),
        ("CS 315\nName,Email\nAnn Lee,a@example.edu\nJosé García,j@example.edu", BOTH),
        ("Student;ID;Section\nLee, Ann;1;A\nGarcía, José;2;A", SORTABLE),
        (
            "LastName,FirstName,ID,Section\n    Points Possible,,,\nLee,Ann,1,A\nGarcía,José,2,A",
            BOTH,
        ),
        (
            '"First name","Last name","ID number",Institution,Department,"Email address",'
            '"Assignment: Maze (Real)","Last downloaded from this course"\n'
            "Ann,Lee,,,,a@example.edu,-,1700000000\nJosé,García,,,,j@example.edu,-,1700000000",
            BOTH,
        ),
        ("Vorname;Nachname;ID-Nummer\nAnn;Lee;\nJosé;García;", BOTH),
        ("Prénom,Nom,Adresse de courriel\nAnn,Lee,a@example.fr\nJosé,García,j@example.fr", BOTH),
        (
            'Identifier,"Full name",Status\nParticipant 7,Ann Lee,\nParticipant 8,José García,',
            BOTH,
        ),
    ],
)
def test_names(text, names):
    assert [student.name for student in read_roster(text.encode())] == names


def test_a_canvas_gradebook_gives_students_with_their_ids_and_no_other_row():
    assert read_roster(canvas_gradebook([("Ann", "Lee"), ("Ann", "Lee")])) == [
        Student("Lee, Ann", "50000", ("S0000000", "login0")),
        Student("Lee, Ann", "50001", ("S0000001", "login1")),
    ]


def test_a_student_listed_under_two_sections_is_one_student():
    assert len(read_roster(b"Student,ID,Section\nAnn Lee,7,Lab\nAnn Lee,7,Lecture")) == 1


def test_excels_unicode_text():
    assert read_roster("Name\tID\nZoë Ito\t7".encode("utf-16"))[0].name == "Zoë Ito"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n \n", "no names"),
        (canvas_gradebook([]), "no names"),
        ("Ann Lee\nJosé García".encode("cp1252"), "line 2 would be misspelt"),
        (b"PK\x03\x04\0\0", "not text"),
        (b'"Ann Lee\nBob Ray\nCy Ito', "quotation mark"),
        (b"Etunimi,Sukunimi,Tunnus\nAnn,Lee,a1\nBob,Ray,b2", "which column"),
        (b"x" * 300, "200 letters"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(data, cause):
    with pytest.raises(MazeError, match=cause):
        read_roster(data)


def test_a_roster_is_bounded():
    with pytest.raises(TooLargeError, match="1,000 students"):
        read_roster(b"Ann Lee\n" * 1001)
