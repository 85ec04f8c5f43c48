"""What the words before a list or a grid call it."""

import re

from webapp.grading.statements.printout import TAKEN
from webapp.grading.statements.statement import Label

LOOK_BACK = 400  # characters

_PATH = re.compile(
    r"path|route|\bsolution|\bsolved|answer|\bmoves|directions|result"
    r"|camino|caminho|chemin|\bruta|pfad|\bweg\b|soluci[oó]n|l[oö]sung"
)
_FINAL = re.compile(r"final|shortest|best|optimal|cheapest")
_LOG = re.compile(
    r"visit|explor|expand|expans|\btr(y|ied)|\bcheck|\bpush|\bpop|queue|frontier|fringe|\bseen"
    r"|backtrack|dead.?end|process|consider|examin|discover|closed|travers|distance|search order"
)
_UNFINISHED = re.compile(
    r"so far|(current|partial|trying|candidate|attempted|failed|wrong|abandoned|exploring)"
    r"[ _]?(path|route|solution)|\battempt"
)
_OTHER = re.compile(
    r"(walls?|obstacles?|blocked|neighbou?rs?( of)?|adjacent|openings?|doors|exits|goals|parents?"
    r"|predecessors?|came.from|junctions|(open|free) cells|deltas|offsets)[^a-z]*$"
)
_DENIAL = re.compile(r"\bno\b|\bnot\b|n't|unable")
_WORD = re.compile(r"[^\W\d_]{2}")
_RULE = " \t-=*#_~>"


def label_of(words: str) -> Label:
    words = words.lower()
    if _UNFINISHED.search(words):
        return Label.LOG
    is_path, is_log = _PATH.search(words) and not _DENIAL.search(words), _LOG.search(words)
    if is_path and is_log:  # "Path after visiting 20 cells:"
        return Label.NONE
    if is_path:
        return Label.FINAL if _FINAL.search(words) else Label.PATH
    if _OTHER.search(words):
        return Label.OTHER
    return Label.LOG if is_log else Label.NONE


def is_heading(line: str) -> bool:
    """Whether a line introduces what follows, as "Path:" does and "Visited 20 cells" does not."""
    line = line.lower().strip(_RULE + "[{(")
    if line.endswith(":"):
        return True
    if line.endswith(("...", "…")) or "ing " in line or re.search(rf"[\d{TAKEN}]", line):
        return False
    if ":" in line or "=" in line or len(line.split()) > 6:
        return False
    return label_of(line) not in (Label.NONE, Label.OTHER) and not re.search("dead|back", line)


def label_before(text: str, offset: int) -> Label:
    """From the words on the same line or, if they say nothing, from the heading above."""
    *above, lead = text[max(0, offset - LOOK_BACK) : offset].split("\n")
    # In `Path found! Visited: [` or a JSON object, the last phrase is the one that counts.
    phrases = re.split(r"[!;]|\. |, (?=[\"'])", lead)
    for phrase in reversed([phrase for phrase in phrases if _WORD.search(phrase)][-2:]):
        if (label := label_of(phrase)) != Label.NONE or '"' in phrase:
            return label
    for line in reversed(above[-4:]):
        if _WORD.search(line):
            return label_of(line) if is_heading(line) else Label.NONE
        if TAKEN in line:
            break
    return Label.NONE
