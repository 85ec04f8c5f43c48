"""Whose a file is, and which of their files is the answer."""

import random
import unicodedata

import pytest

from tests.grading.classes.course import (
    WRONG,
    canvas_gradebook,
    canvas_name,
    graded,
    keys_in,
    moodle_name,
    people,
    set_for,
    standings,
    unzipped,
    zipped,
)
from tests.helpers import CLASSROOM, CLASSROOM_SOLVED, maze_from
from webapp.core import Recipe
from webapp.grading.classes.files import File
from webapp.grading.classes.sets import numbered_set, zip_of

ROSTER = ["Ann Lee", "José García", "Mary-Jane van der Berg", "Søren O'Brien", "王伟", "Anna Leeb"]
ROSTER += ["King, Martin, Jr.", "Jörg Müller", "Li Wei", "Wei Li", "Zoë Ito", "Zoe Ito"]
SET = set_for(ROSTER)
KEY = keys_in(SET)[0]
ANN = "leeann_501_9001_"


def owner(path):
    owners = [grade.student for grade in graded(SET, {path: WRONG}) if grade.file]
    assert len(owners) == 1
    return owners[0]


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("leeann_501_9001_out.txt", "Ann Lee"),
        ("leeann_LATE_501_9001_out-2.txt", "Ann Lee"),
        ("lee--ann_late_501_9001_maze_21_21_out.txt", "Ann Lee"),
        ("submissions/leeann_501_9001_Jose-Garcia.txt", "Ann Lee"),
        ("garcíajosé_502_9002_a.txt", "José García"),
        ("garciajose_502_9002_a.txt", "José García"),
        ("garcajos_502_9002_a.txt", "José García"),
        ("vanderbergmaryjane_503_9003_a.txt", "Mary-Jane van der Berg"),
        ("obriensoren_504_9004_a.txt", "Søren O'Brien"),
        ("kingmartinjr_505_9005_a.txt", "King, Martin, Jr."),
        ("王伟_506_9006_a.txt", "王伟"),
        ("itozoë_507_9007_a.txt", "Zoë Ito"),
        ("Ann Lee_31_assignsubmission_file_/a.txt", "Ann Lee"),
        ("Ann Lee_31_assignsubmission_file/src/a.txt", "Ann Lee"),
        ("CS315-Maze/Ann Lee_31_assignsubmission_file_a.txt", "Ann Lee"),
        ("Lee Ann_31_assignsubmission_file_a.txt", "Ann Lee"),
        ("Søren OBrien_32_assignsubmission_file_/a.txt", "Søren O'Brien"),
        ("伟 王_33_assignsubmission_file_/a.txt", "王伟"),
        ("Wei Li_34_assignsubmission_file_/a.txt", "Wei Li"),
        ("Zoe Ito_35_assignsubmission_file_/a.txt", "Zoe Ito"),
        (unicodedata.normalize("NFD", "José García.txt"), "José García"),
        ("ann_lee.txt", "Ann Lee"),
        ("AnnLeeMaze2.txt", "Ann Lee"),
        ("hw3-lee-ann (1).out", "Ann Lee"),
        ("cs315_2024_annlee_solution.txt", "Ann Lee"),
        ("Lee, Ann/output.txt", "Ann Lee"),
        ("Ann Lee/hw/src/main/java/edu/out.txt", "Ann Lee"),
        ("class\\Ann Lee\\output.txt", "Ann Lee"),
        ("joerg.mueller.txt", "Jörg Müller"),
        ("Li-Wei.txt", "Li Wei"),
        # Nobody's for certain:
        ("ann.txt", ""),
        ("Mary Ann Lee.txt", ""),
        ("Ann Leeb.txt", ""),
        ("Ann Lee/Jose-Garcia.txt", ""),
        ("ann_lee_and_jose_garcia.txt", ""),
        ("leeanne_501_9001_a.txt", ""),
        ("raybob_501_9001_Ann-Lee.txt", ""),
        ("liwei_508_9008_a.txt", ""),
        ("itozoe_507_9007_a.txt", ""),
        ("zoe_ito.txt", ""),
        ("王薇_506_9006_a.txt", ""),
    ],
)
def test_whose_a_file_is(path, student):
    assert owner(path) == student


@pytest.mark.parametrize("name_of", [canvas_name, moodle_name])
@pytest.mark.parametrize("from_canvas", [True, False])
def test_a_whole_class_gets_the_marks_that_it_earned(name_of, from_canvas):
    students, dice = people(60), random.Random(1)
    set_zip = set_for(canvas_gradebook(students) if from_canvas else map(" ".join, students))
    earned = [dice.choice(["valid", "invalid", "unreadable", "missing"]) for _ in students]
    files = [
        (name_of(n, *student), {"valid": key, "invalid": WRONG, "unreadable": "\0"}[mark])
        for n, (student, key, mark) in enumerate(
            zip(students, keys_in(set_zip), earned, strict=True)
        )
        if mark != "missing"
    ]
    litter = [f"__MACOSX/._{files[0][0]}", ".DS_Store", "Thumbs.db", f"{files[0][0]}~", "empty/"]
    files += [(name, "") for name in litter]
    dice.shuffle(files)
    assert [grade.standing for grade in graded(set_zip, dict(files))] == earned


def test_namesakes_are_told_apart_by_id_or_not_at_all():
    twins = [("Ann", "Lee")] * 2
    with_ids, without = set_for(canvas_gradebook(twins)), set_for(["Ann Lee"] * 2)
    files = {canvas_name(1, *twins[1]): KEY}
    assert [grade.standing for grade in graded(with_ids, files)] == ["missing", "valid"]
    first, second, stray = graded(without, files)
    assert [first.standing, second.standing, stray.standing] == ["missing", "missing", "unmatched"]
    assert "may be theirs" in first.note
    assert "Ann Lee (maze 1) or Ann Lee (maze 2)" in stray.verdict.problem.message
    own_name = {canvas_name(1, *twins[1], name="Ann-Lee-002.txt"): KEY}
    assert [grade.standing for grade in graded(without, own_name)] == ["missing", "valid"]


def test_a_namesake_who_is_not_on_the_roster_takes_nobodys_mark():
    files = {canvas_name(0, "Ann", "Lee"): KEY, canvas_name(9, "Ann", "Lee"): WRONG}
    by_id = graded(set_for(canvas_gradebook([("Ann", "Lee")])), files)
    assert [grade.standing for grade in by_id] == ["valid", "unmatched"]
    by_name = graded(set_for(["Ann Lee"]), files)
    assert [grade.standing for grade in by_name] == ["missing", "unmatched", "unmatched"]


def test_one_students_id_with_anothers_name_is_neithers():
    set_zip = set_for(canvas_gradebook([("Ann", "Lee"), ("Bob", "Ray")]))
    grades = graded(set_zip, {canvas_name(1, "Ann", "Lee"): KEY})
    assert [grade.standing for grade in grades] == ["missing", "missing", "unmatched"]


@pytest.mark.parametrize("path", ["newname_50000_1_a.txt", "_50000_1_a.txt", "login0.txt", "50000"])
def test_an_id_is_enough(path):
    set_zip = set_for(canvas_gradebook([("Ann", "Lee")]))
    assert standings(graded(set_zip, {path: KEY})) == [("Lee, Ann", "valid")]


@pytest.mark.parametrize(
    ("files", "standing"),
    [
        ({f"{ANN}a.txt": WRONG, f"{ANN}a-1.txt": KEY}, "valid"),
        ({f"{ANN}a-10.txt": WRONG, f"{ANN}a-9.txt": KEY}, "invalid"),
        ({"leeann_501_9500_a.txt": WRONG, f"{ANN}a.txt": KEY}, "invalid"),
        ({f"{ANN}a.txt": KEY, f"{ANN}a-1.txt": "\0"}, "unreadable"),
        ({f"{ANN}a.txt": WRONG, "leeann_LATE_501_9500_b.txt": KEY}, "valid"),
        ({f"{ANN}solver.py": 'print("No path exists.")', f"{ANN}out.txt": KEY}, "valid"),
        ({f"{ANN}README.txt": WRONG, f"{ANN}out.txt": KEY, f"{ANN}a.pdf": "%PDF"}, "valid"),
        ({f"{ANN}maze.txt": unzipped(SET)["mazes/Ann-Lee.txt"], f"{ANN}out.txt": KEY}, "valid"),
        ({f"{ANN}maze.txt": unzipped(SET)["mazes/Ann-Lee.txt"], f"{ANN}a.py": ""}, "unreadable"),
        ({f"{ANN}solver.py": 'print("No path exists.")'}, "unreadable"),
        ({f"{ANN}a.txt": KEY, f"{ANN}b.txt": KEY}, "valid"),
        ({f"{ANN}a.txt": KEY, f"{ANN}b.txt": WRONG}, "undecided"),
        ({f"{ANN}work.zip": zipped({"work/out.txt": KEY, "work/.git/x": WRONG})}, "valid"),
        ({f"{ANN}work.zip": zipped({"out.txt": KEY})[:-30]}, "unreadable"),
        (
            {
                "Ann Lee_3_assignsubmission_onlinetext_/onlinetext.html": b"<html><body><p>"
                + KEY.replace(b" ", b"&nbsp;").replace(b"\n", b"<br>\n")
                + b"</p></body></html>"
            },
            "valid",
        ),
    ],
)
def test_which_of_a_students_files_counts(files, standing):
    grades = [grade for grade in graded(SET, files) if grade.file]
    assert standings(grades) == [("Ann Lee", standing)]


def test_a_file_added_later_replaces_the_earlier_answer():
    late = File("Ann Lee.txt", KEY, round=1)
    assert graded(SET, {f"{ANN}a.txt": WRONG}, late)[0].standing == "valid"


def test_a_students_own_zip_is_known_by_its_name():
    assert graded(SET, File("Ann Lee.zip", zipped({"out.txt": KEY})))[0].standing == "valid"


def test_the_set_among_the_answers_hands_in_nobodys_key():
    grades = graded(SET, File("set.zip", SET), File("Ann Lee.txt", WRONG.encode()))
    assert [grade.standing for grade in grades] == ["invalid"] + ["missing"] * (len(ROSTER) - 1)


def test_answers_to_a_numbered_set_name_their_maze():
    set_zip = zip_of(numbered_set(Recipe(11, 11), 3))
    key = unzipped(set_zip)["solutions/solution-002.txt"]
    files = {f"{ANN}maze-002-1.txt": key, f"{ANN}a.py": "", "raybob_7_8_maze1.txt": key, "3": WRONG}
    assert standings(graded(set_zip, files)) == [
        ("Maze 1", "missing"),
        ("leeann", "valid"),
        ("Maze 3", "invalid"),
        ("", "unmatched"),
    ]


def test_answers_to_one_maze_are_grouped_as_the_site_says():
    files = {f"{ANN}a.txt": WRONG, f"{ANN}a-1.txt": CLASSROOM_SOLVED}
    files |= {moodle_name(1, "Bob", "Ray"): WRONG}
    files |= {"out_13_15_cy.txt": CLASSROOM_SOLVED, "out_13_15_di.txt": WRONG}
    assert standings(graded(maze_from(CLASSROOM), files)) == [
        ("leeann", "valid"),
        ("Bob Ray", "invalid"),
        ("", "valid"),
        ("", "invalid"),
    ]
    loose = [File(name, text.encode()) for name, text in files.items()]
    assert standings(graded(maze_from(CLASSROOM), *loose))[0] == ("leeann", "valid")


def test_other_files_picked_by_hand_each_keep_their_row():
    names = ["jane_101_1_a.txt", "jane_101_2_a.txt", "a.py", "a.py", ".hidden"]
    grades = graded(maze_from(CLASSROOM), *(File(n, CLASSROOM_SOLVED.encode()) for n in names))
    assert [(grade.file, grade.standing) for grade in grades] == [(n, "valid") for n in names]
