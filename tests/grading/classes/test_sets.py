import pypdfium2
import pytest

from tests.grading.classes.course import graded, set_for, table_in, unzipped
from webapp.core import GENERATORS, Recipe, generate
from webapp.formats import maze_text
from webapp.grading.classes.files import File
from webapp.grading.classes.roster import Student
from webapp.grading.classes.sets import booklet_of, named_set, numbered_set, seed_for, zip_of


def mazes_by_student(set_zip):
    files = unzipped(set_zip)
    return {row["student"]: files[row["file"]] for row in table_in(files["index.csv"])}


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_bounded().splitlines() for page in document]


def test_a_maze_depends_on_the_seed_and_the_name_alone():
    first = mazes_by_student(set_for(["Ann Lee", "Bob Ray"]))
    later = mazes_by_student(set_for(["Al Ito", "RAY, Bob", "Ann Lee"]))
    assert (later["Ann Lee"], later["RAY, Bob"]) == (first["Ann Lee"], first["Bob Ray"])
    assert len(set(later.values())) == 3
    assert mazes_by_student(set_for(["Ann Lee"], seed=6))["Ann Lee"] != first["Ann Lee"]


def test_a_students_seed_is_frozen():
    assert seed_for(5, "García, José") == seed_for(5, "José García") == 8_369_335_945


def test_the_index_has_each_mazes_seed_and_the_sets():
    files = unzipped(set_for(["Ann Lee"]))
    (row,) = table_in(files["index.csv"])
    assert list(row)[:7] == ["maze", "seed", "moves", "dead ends", "junctions", "student", "file"]
    assert (row["file"], row["set seed"]) == ("mazes/Ann-Lee.txt", "5")
    assert files[row["file"]].decode() == maze_text(generate(Recipe(11, 11, seed=int(row["seed"]))))


def test_a_numbered_set_keeps_its_files_and_seeds():
    files = unzipped(zip_of(numbered_set(Recipe(9, 9, seed=40), 3)))
    assert [row["seed"] for row in table_in(files["index.csv"])] == ["40", "41", "42"]
    assert files["solutions/solution-002.txt"].replace(b" ", b"0") == files["mazes/maze-002.txt"]


def test_handouts_hold_no_key():
    made = named_set(Recipe(9, 9), [Student("Ann Lee")])
    assert list(unzipped(zip_of(made, "mazes"))) == ["mazes/Ann-Lee.txt"]
    assert [page[0] for page in pages_of(booklet_of(made, True, "a4", "mazes"))] == ["Ann Lee"]


HOSTILE = ["../../etc/passwd", "CON", "=cmd|' /C calc'!A0", "a/b\\c:d", "é" * 200, "王伟", "007"]
HOSTILE += ["Ann Lee", "ann lee", "Ann-Lee", "Ann Lee 008", "<b>x</b>", "अनिल कुमार", "maze-001"]


def test_any_name_makes_a_safe_file_of_its_own_and_comes_back_whole():
    set_zip = set_for(HOSTILE)
    files = unzipped(set_zip)
    assert len({name.casefold() for name in files}) == 2 * len(HOSTILE) + 1
    for name in files.keys() - {"index.csv"}:
        _, file = name.split("/")
        assert not set(file) & set('\\:<>|"?* ')
        assert len(file.encode()) < 140
        assert file.upper() != "CON.TXT"
    assert table_in(files["index.csv"])[2]["student"].startswith("'=")
    grades = graded(set_zip, File("set.zip", set_zip))
    assert [(grade.student, grade.standing) for grade in grades] == [(n, "valid") for n in HOSTILE]


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("more", [{}, {"loops": 0.3}, {"unsolvable": True}])
def test_our_own_keys_score_full_marks(generator, more):
    set_zip = zip_of(numbered_set(Recipe(10, 13, generator, 1, **more), 4))
    keys = [File(name, data) for name, data in unzipped(set_zip).items() if "solution" in name]
    assert [grade.standing for grade in graded(set_zip, *keys, require="shortest")] == ["valid"] * 4


def test_notes_say_who_shares_a_maze():
    ann, bob = Student("Ann Lee"), Student("Bob Ray")
    assert named_set(Recipe(11, 11), [ann, bob]).notes == []
    assert "2 students are called Ann Lee" in named_set(Recipe(11, 11), [ann, bob, ann]).notes[0]
    assert "only 1 different maze" in named_set(Recipe(3, 3), [ann, bob]).notes[0]


def test_a_booklet_prints_the_seed_and_names_in_any_script():
    names = ["Zoë (A) \\", "Łukasz Nguyễn", "Иван Петров", "王伟", "김민준", "山田 さくら"]
    made = named_set(Recipe(9, 9, seed=77), [*map(Student, names), Student("אבי")])
    pages = pages_of(booklet_of(made, True, "a4"))
    assert [page[0] for page in pages[:6]] == names
    assert pages[3][1] == "WangWei"
    assert pages[6][0].isascii()
    assert "Seed 77, maze 2" in " ".join(pages[1])
    assert pages[8][0].startswith("Answer key for Łukasz Nguyễn: solved in")
