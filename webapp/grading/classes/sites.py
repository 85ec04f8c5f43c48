"""What a course site says about a file in its name.

Canvas   doejane_LATE_12345_67890_answer-1.txt     (student's id, file's id, resubmission)
Moodle   Jane Doe_12345_assignsubmission_file_/answer.txt, or the same with no /
"""

import html
import re
from dataclasses import dataclass, field
from typing import Literal

from webapp.grading.classes.files import File
from webapp.grading.classes.names import tidied, words_of

# Words in a file's name that are about the work, not its author.
WORK_WORDS = frozenset(
    """a answer answers ans assignment bfs copy cs dfs final fixed for hw homework key lab late maze
    mazes moves my new of out output p pa part path proj project resubmission result results route
    run sol solution solutions solve solved solver submission submissions task test txt v version
    week""".split()  # noqa: SIM905
)

_MOODLE = re.compile(r"(?:^|/)([^/]*)_(\d+)_assignsubmission_(?:file|onlinetext)_?/?(.*)", re.S)
_CANVAS = re.compile(
    r"(?:^|/)([^/]*?)_(LATE_|late_)?(\d{1,20})_(?:(\d{1,20})_|(?=(?:text|link)\.html$))(.+)", re.S
)
_RESUBMITTED = re.compile(r"([^/]+)-([1-9]\d?)((?:\.\w+)?(?:/.*)?)", re.S)


@dataclass(frozen=True)
class Sender:
    """A person as a site names them."""

    site: Literal["Canvas", "Moodle"]
    id: str
    name: str = field(compare=False)


@dataclass(frozen=True, eq=False)
class Sent:
    """A file, with whatever its site added to its name taken apart."""

    file: File
    own_name: str  # what its author called it
    sender: Sender | None = None
    late: bool = False
    attempt: tuple[int, int] = (0, 0)  # a resubmission's is higher

    @property
    def is_surely_from_a_site(self) -> bool:
        """jane_101_2_out.txt has the shape of a Canvas name, but too small an id for a file."""
        return self.sender is not None and (self.sender.site == "Moodle" or self.attempt[1] > 999)


def as_sent(file: File) -> Sent:
    if found := _MOODLE.search(file.path):
        name, participant, own_name = found.groups()
        return Sent(file, own_name, Sender("Moodle", participant, tidied(name)))
    found = _CANVAS.search(file.path)
    if not found or _is_about_the_work(found[1]):  # maze_21_21_jane.txt
        return Sent(file, file.path)
    name, late, student, file_id, own_name = found.groups()
    again = _RESUBMITTED.fullmatch(own_name)
    attempt = int(again[2]) if again else 0, int(file_id or 0)
    own_name = again[1] + again[3] if again else own_name
    return Sent(file, own_name, Sender("Canvas", student, tidied(name)), bool(late), attempt)


def _is_about_the_work(name: str) -> bool:
    return bool(name) and WORK_WORDS.issuperset(words_of(re.sub(r"\d", " ", name)))


def answer_in(file: File) -> bytes:
    """The file's data. An answer typed into a site's text box comes as a web page."""
    if not re.search(r"(_|/|^)(online)?text\.html$", file.path):
        return file.data
    page = re.sub(r">\s*\n\s*", ">", file.data.decode(errors="replace"))
    body = re.split(r"</h1>|</head>", page)[-1]  # Canvas heads it with the assignment's title
    lines = re.sub(r"<br ?/?>|</(?:p|div|pre|li)>", "\n", body)
    return html.unescape(re.sub(r"<[^<>]*>", "", lines)).encode()
