"""An instructor's week: a roster becomes a set, and what is handed in becomes marks."""

import pytest
from playwright.sync_api import expect

from tests.grading.classes.course import (
    WRONG,
    canvas_gradebook,
    canvas_name,
    keys_in,
    moodle_name,
    people,
    set_for,
    table_in,
    zipped,
)
from tests.helpers import CLASSROOM, CLASSROOM_SOLVED
from webapp.core import Recipe, Search, generate, solve
from webapp.formats import maze_text, solution_text


def choose(tab, selector, files):
    files = {n: data if isinstance(data, bytes) else data.encode() for n, data in files.items()}
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": data} for n, data in files.items()]
    tab.page.set_input_files(selector, chosen)


def row(tab, name):
    return tab.page.locator(f'.grades tr[data-name="{name}"]')


def column(tab, key):
    return tab.page.eval_on_selector_all(".grades tbody tr", f"rs => rs.map(r => r.dataset.{key})")


def expect_marks(tab, valid, invalid):
    expect(tab.page.locator("#grades h2")).to_have_text(f"{valid} valid, {invalid} not valid")


@pytest.fixture
def check(tab):
    tab.page.click("#tab-check")
    return tab


@pytest.mark.parametrize("name_of", [canvas_name, moodle_name])
def test_a_roster_of_120_becomes_a_set_and_a_sites_zip_becomes_marks(check, name_of):
    students = people(120)
    choose(check, "#roster", {"gradebook.csv": canvas_gradebook(students)})
    expect(check.page.locator("#roster-read summary")).to_have_text("120 students")
    set_zip = check.download("#set-form [formaction$='.zip']")
    earned = ["valid", "valid", "invalid", "valid", "unreadable", "missing"] * 20
    files = {
        name_of(n, *students[n]): {"valid": key, "invalid": WRONG, "unreadable": "\0"}[earned[n]]
        for n, key in enumerate(keys_in(set_zip))
        if earned[n] != "missing"
    }
    choose(check, "#maze-set", {"set.zip": set_zip})
    choose(check, "#answers", {"submissions.zip": zipped(files | {"who.txt": WRONG})})
    expect_marks(check, 60, 20)
    expect(check.page.locator("#tally")).to_contain_text(
        "20 could not be read, 20 missing, 1 unmatched"
    )
    assert column(check, "standing") == [*earned, "unmatched"]
    sheet = table_in(check.download("#grades-csv"))
    assert [(line["student"], line["verdict"]) for line in sheet[:120]] == [
        (f"{family}, {given}", mark) for (given, family), mark in zip(students, earned, strict=True)
    ]


def test_a_blank_seed_is_shown_and_serves_the_zip_and_the_booklet(check):
    check.page.fill("#roster-names", "Ann Lee\nBob Ray")
    check.page.fill("#set-form [name=seed]", "")
    names = []
    for kind in ("zip", "pdf"):
        with check.page.expect_download() as download:
            check.page.click(f"#set-form [formaction$='.{kind}']")
        names.append(download.value.suggested_filename)
    seed = check.page.input_value("#set-form [name=seed]")
    assert names == [f"set-seed-{seed}.zip", f"set-seed-{seed}.pdf"]


def test_rows_open_sort_and_share_and_late_files_join_them(check, visit, tmp_path):
    set_zip = set_for(["Cy Ito", "Ann Lee", "Bob Ray"])
    cy, _, bob = keys_in(set_zip)
    choose(check, "#answers", {"set.zip": set_zip, "Ann Lee.txt": WRONG, "Cy Ito.txt": cy})
    expect_marks(check, 1, 1)
    check.page.click("[data-sort=name]")
    row(check, "Ann Lee").click()
    expect(check.page.locator("#verdict")).to_contain_text("Ann Lee The answer says there is no")
    students_own = visit(check.page.input_value("#student-link"))
    expect(students_own.page.locator("#headline")).to_have_text("Not valid")
    assert students_own.maze() == check.maze()

    choose(check, "#answers", {"broken.zip": zipped({"a": ""})[:-9]})
    expect(check.page.locator("#notice")).to_contain_text("damaged")
    (tmp_path / "late" / "Bob Ray").mkdir(parents=True)
    (tmp_path / "late" / "Bob Ray" / "out.txt").write_bytes(bob)
    check.page.set_input_files("#answer-folder", tmp_path / "late")
    expect_marks(check, 2, 1)
    assert column(check, "name") == ["Ann Lee", "Bob Ray", "Cy Ito"]
    expect(row(check, "Ann Lee")).to_have_attribute("aria-current", "true")
    check.page.click("[data-sort=name]")
    assert column(check, "name") == ["Cy Ito", "Bob Ray", "Ann Lee"]


@pytest.mark.parametrize("side", [15, 151])  # the larger fits in no link
def test_marks_follow_the_options_and_outlast_a_click_on_the_board(check, side):
    maze = generate(Recipe(side, side, seed=1, loops=0.4))
    searches = {"best": Search(), "long": Search("backtrack", "ULDR")}
    check.upload(maze_text(maze))
    check.page.click("#tab-check")
    choose(check, "#answers", {n: solution_text(maze, solve(maze, s)) for n, s in searches.items()})
    expect_marks(check, 2, 0)
    row(check, "long").click()
    expect(check.page.locator("#headline")).to_contain_text("Valid, not shortest")
    check.click(1, 1)
    check.page.click("#zoom-in")
    assert check.maze() == maze
    check.expect(scene="answer")
    check.page.click("#zoom-fit")

    check.page.select_option("#require", "backtrack")
    expect_marks(check, 0, 2)
    expect(check.page.locator("#verdict")).to_have_attribute("data-outcome", "invalid")
    check.page.select_option("#required-order select", "ULDR")
    expect_marks(check, 1, 1)
    expect(check.page.locator("#verdict")).to_have_attribute("data-outcome", "valid")

    check.page.get_by_role("button", name="Show our solution").click()
    check.expect(scene="plain")
    expect(check.page.locator(".grades [aria-current]")).to_have_count(0)
    check.click(1, 1)  # walls in the start
    expect(check.page.locator("#other-maze")).to_be_visible()
    expect_marks(check, 1, 1)
    check.page.click("#regrade")
    expect_marks(check, 0, 2)


def test_answers_to_another_maze_begin_another_table(check):
    choose(check, "#answers", {"a.txt": CLASSROOM_SOLVED, "b.txt": WRONG})
    expect_marks(check, 1, 1)
    check.upload("1111\nS00E\n1111\n")
    check.page.click("#tab-check")
    choose(check, "#answers", {"c.txt": "RRR"})
    expect_marks(check, 1, 0)
    check.expect(scene="answer")


def test_a_pasted_answer_is_judged_again_when_diagonals_are_allowed(check):
    check.upload("S00\n000\n00E\n")
    check.page.click("#tab-check")
    check.page.fill("#answer-text", "(0,0) (1,1) (2,2)")
    check.page.click("#check-answer")
    expect(check.page.locator("#verdict")).to_have_attribute("data-outcome", "invalid")
    check.page.check("#allow-diagonal")
    expect(check.page.locator("#verdict")).to_have_attribute("data-outcome", "valid")
    check.page.reload()
    expect(check.page.locator("#verdict")).to_have_attribute("data-outcome", "valid")


def test_a_search_that_gave_up_shows_its_visits_and_replays_them(check):
    check.upload(CLASSROOM)
    check.page.click("#tab-check")
    log = "".join(f"Visiting (3, {col})\n" for col in range(4))
    check.page.fill("#answer-text", f"{log}No path found.")
    check.page.click("#check-answer")
    expect(check.page.locator("#advice")).to_contain_text("the move never tried")
    assert check.route()
    check.page.click("#replay-visits")
    check.expect(step=0, current="3,0")
    check.page.click("#step-forward")
    expect(check.page.locator("#sentence")).to_have_text("Visit 2 of 4 The program is at (3,1).")
    assert not check.route()
    check.page.click("#play")
    check.expect(step=3)
    assert check.route()


def test_a_dropped_folder_is_read_to_its_end(check, tmp_path):
    for number in range(110):  # a browser lists a hundred entries at a time
        folder = tmp_path / "class" / moodle_name(number, "Ann", "Lee", "")
        folder.mkdir(parents=True)
        (folder / "out.txt").write_text(CLASSROOM_SOLVED if number else WRONG)
    session = check.page.context.new_cdp_session(check.page)
    dragged = {"items": [], "files": [str(tmp_path / "class")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 400, "data": dragged})
    expect_marks(check, 109, 1)
