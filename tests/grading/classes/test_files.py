"""Zips, as they are and as they might be forged."""

import random
import struct
import tracemalloc
import zipfile
from contextlib import suppress
from unicodedata import normalize

import pytest

from tests.grading.classes.course import graded, set_for, standings, unzipped, zipped
from webapp.core import MazeError, TooLargeError
from webapp.grading.classes.files import File, Unpacker

MB = 1 << 20


def flattened(*zips):
    return Unpacker(MB).flatten([File("upload.zip", data) for data in zips])


def test_zips_share_a_limit_on_what_they_unpack_to():
    half = zipped({"a.txt": bytes(MB // 2 + 1)})
    assert len(flattened(half)) == 1
    with pytest.raises(TooLargeError, match="1 MB"):
        flattened(half, half)


def test_entries_are_bounded(monkeypatch):
    monkeypatch.setattr("webapp.grading.classes.files.MAX_ENTRIES", 10)
    with pytest.raises(TooLargeError, match="10 files"):
        flattened(zipped({f"{n}/": "" for n in range(11)}))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_an_entry_that_lies_about_its_size_is_not_unpacked(method):
    data = bytearray(zipped({"a.txt": bytes(20 * MB)}, method))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    tracemalloc.start()
    (file,) = flattened(bytes(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (file.data, bool(file.trouble)) == (b"", True)
    assert peak < MB


def test_a_bomb_in_one_students_zip_spoils_only_that():
    bomb, fine = flattened(zipped({"a.zip": zipped({"x": bytes(2 * MB)}), "b.txt": "RRD"}))
    assert "past the limit" in bomb.trouble
    assert fine.data == b"RRD"


def test_zips_are_opened_two_deep():
    (file,) = flattened(zipped({"a.zip": zipped({"b.zip": zipped({"c.txt": ""})})}))
    assert file.path == "a.zip/b.zip"


def test_a_word_file_is_not_a_zip_of_answers():
    word = File("answer.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}))
    assert Unpacker(MB).flatten([word]) == [word]


def test_names_in_utf8_that_do_not_say_so():
    data = zipped({"Jos??.txt": ""}).replace(b"Jos??", "José".encode())
    assert flattened(data)[0].path == "José.txt"


def test_any_damage_is_named_and_never_crashes():
    dice, whole, troubles = random.Random(2), zipped({"a/b.txt": "RD" * 50, "c": ""}), set()
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 4)):
            data[dice.randrange(4, len(data))] = dice.choice([0, 1, 255, dice.randrange(256)])
        with suppress(MazeError):
            troubles |= {file.trouble for file in flattened(bytes(data))}
    assert len(troubles) == 4  # none, damage, a password, and an unusual method


def test_a_set_may_be_unzipped_and_zipped_again_or_come_from_the_last_release():
    files = unzipped(set_for(["Ann Lee"]))
    key = File("Ann Lee.txt", files["solutions/Ann-Lee.txt"])
    again = {f"week 3/{name}": data for name, data in files.items()} | {"__MACOSX/index.csv": ""}
    assert standings(graded(zipped(again), key)) == [("Ann Lee", "valid")]
    released = {
        "index.csv": "maze,seed,moves,dead ends,junctions\n1,5,22,3,2\n",
        "mazes/maze-001.txt": files["mazes/Ann-Lee.txt"],
    }
    assert standings(graded(zipped(released), {"maze-001.txt": key.data})) == [("Maze 1", "valid")]


def test_a_set_that_has_been_through_macos():
    files = unzipped(set_for(["Zoë Ito"]))
    decomposed = zipped({normalize("NFD", name): data for name, data in files.items()})
    assert standings(graded(decomposed, File("s.zip", decomposed))) == [("Zoë Ito", "valid")]


def test_answers_in_the_sets_place_are_refused():
    with pytest.raises(MazeError, match="not a set of mazes"):
        graded(zipped({"a.txt": "RRD"}), {"b.txt": "RRD"})
