"""Uploads as a flat list of files. Zips are unpacked in memory, within bounds, never onto disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from webapp.core.errors import MazeError, TooLargeError, quoted
from webapp.core.limits import expect_work

MAX_ENTRIES = 20_000  # in all the zips and folders of one job
MAX_PATH = 1_000  # characters

_LITTER = re.compile(
    r"(^|/)(\.[^./]|~\$|(__MACOSX|__pycache__|node_modules)/|(Thumbs\.db|desktop\.ini|Icon\r)$)"
    r"|~$",
    re.IGNORECASE,
)
_ENTRY_SIGNATURE, _ENCRYPTED, _UTF8_NAME = b"PK\x01\x02", 0x1, 0x800
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@dataclass(frozen=True, eq=False)
class File:
    path: str  # with / between folders
    data: bytes = b""
    loose: bool = True  # chosen by itself, not found in a zip or a folder
    outer: str = ""  # the name of the uploaded zip that it came in
    round: int = 0  # files that the instructor added later have a higher one
    trouble: str = ""  # why it has no data

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def is_litter(path: str) -> bool:
    """What systems and editors leave behind: hidden files, __MACOSX, Thumbs.db, backups."""
    return bool(_LITTER.search(path))


def is_zip(file: File) -> bool:
    """Word and Excel files are zips too, but nobody means them as one."""
    if not file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return False
    is_document = b"[Content_Types].xml" in file.data or file.data[30:38] == b"mimetype"
    return file.name.lower().endswith(".zip") or (file.loose and not is_document)


class Unpacker:
    """Opens the zips of one job, which share a limit on bytes and one on entries."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._bytes, self._entries = max_bytes, 0, 0

    def flatten(self, uploads: Iterable[File]) -> list[File]:
        """Each zip gives way to its files, and so does a student's own zip among those."""
        files: list[File] = []
        for upload in uploads:
            if upload.loose and is_zip(upload):
                found = [replace(file, outer=upload.name) for file in self._contents(upload)]
            else:
                found = [upload] if upload.loose or not is_litter(upload.path) else []
            for file in found:
                files += self._students_zip(file) if is_zip(file) else [file]
        return files

    def _students_zip(self, archive: File) -> list[File]:
        """One student's bad zip must not stop the class."""
        try:
            files = list(self._contents(archive))
        except MazeError as error:
            if error.status not in (MazeError.status, TooLargeError.status):
                raise
            return [replace(archive, data=b"", trouble=error.message)]
        empty = replace(archive, data=b"", trouble="This zip is empty.")
        return [replace(file, path=f"{archive.path}/{file.path}") for file in files] or [empty]

    def _contents(self, archive: File) -> Iterator[File]:
        # Counted before zipfile builds an object for each entry.
        self._spend(entries=archive.data.count(_ENTRY_SIGNATURE))
        try:
            opened = zipfile.ZipFile(io.BytesIO(archive.data))
        except _BROKEN:
            raise MazeError(
                f"The zip {quoted(archive.name)} is damaged or cut short. Download it again."
            ) from None
        with opened:
            named = [(_path_of(entry), entry) for entry in opened.infolist()]
            wanted = [(p, e) for p, e in named if p and not p.endswith("/") and not is_litter(p)]
            self._spend(size=sum(entry.file_size for _, entry in wanted))
            for path, entry in wanted:
                data, trouble = _unpacked(opened, entry)
                yield replace(archive, path=path, data=data, loose=False, trouble=trouble)

    def _spend(self, entries: int = 0, size: int = 0) -> None:
        if self._entries + entries > MAX_ENTRIES:
            raise TooLargeError(f"This is past the limit of {MAX_ENTRIES:,} files in zips.")
        if self._bytes + size > self._max_bytes:
            raise TooLargeError(f"This unpacks past the limit of {self._max_bytes >> 20:,} MB.")
        self._entries, self._bytes = self._entries + entries, self._bytes + size
        expect_work(self._bytes + 500 * self._entries)


def _path_of(entry: zipfile.ZipInfo) -> str:
    path = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # macOS and Canvas write UTF-8 without saying so
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return path.replace("\\", "/")[-MAX_PATH:]


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> tuple[bytes, str]:
    """An entry's data, or else the reason that there is none."""
    if entry.flag_bits & _ENCRYPTED:
        return b"", "This file is in a zip with a password."
    # Only these two can be stopped at the size that the entry declares, which may be a lie.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return b"", "This file is compressed in an unusual way. Unpack the zip first."
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1), ""
    except _BROKEN:
        return b"", "This file is damaged in its zip."
