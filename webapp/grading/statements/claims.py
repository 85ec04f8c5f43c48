"""Words that say there is no path, or that there is one."""

import re

from webapp.grading.statements.printout import GARBLED, TAKEN, Rest
from webapp.grading.statements.statement import Claim

MAX_LINES, MAX_LINE = 400, 2_000  # only the end of an output can be its last word

_PATH = r"(?:paths?|routes?|solutions?|way|answer|escape)"
_GOAL = r"(?:goal|exit|end|target|destination|finish|cheese|treasure)"
_NOT = r"(?:\bnot|n['’]t|(?:\bca|could|does)nt|cannot|unable to|failed to|\bnever|no way to)"
_ANY = r"(?:(?:valid|possible|such|feasible|viable|available|complete|clear|open|safe|shortest) )*"
_IS = r"""["']?\s*(?:[:=?]|is|was)\s*["']?"""
_SOLVED = rf"(?:solvable|solved|success|reachable|(?:has|is)[ _]?{_PATH}|found|exists?)"
_LENGTH = r"(?:length|distance|steps|moves|cost)"
_NOTHING = r"(?:none|null|nil|undefined|nothing|false|-1|inf(?:inity)?|\[\s*\]|\(\)|\{\})"
# In other languages: a word for a path, a solution or an exit, with a denial just before or after.
_DENIAL_BEFORE = (
    r"\b(?:no (?:hay|existe|tiene|se|es|pud[eo])|n[aã]o|sin|sem|ning[uú]n\w*|nenhum\w*|non"
    r"|nessun\w*|imposs?[ií][bv]\w+|pas d[e']|aucune?|kein\w*|geen|ingen|brak|nie|không|tidak"
    r"|нет|немає|не (?:имеет|найден\w*|существует|удалось найти)) ?(?:\w+ ){0,3}"
    r"|(?:没有|沒有|找不到|不存在|未找到)\w{0,6}"
)
_DENIAL_AFTER = (
    r"\w* (?:\w+ ){0,3}(?:n(?:o|ão|on) (?:foi )?(?:encontrad|exist|trov)|introuvable|nicht gefunden"
    r"|niet gevonden|bulunamad|yok|не (?:найден|существует)|нет\b|없)|\w{0,6}(?:ません|なし|不存在)"
)
_PATH_ABROAD = (
    r"\b(?:camino|caminho|cammino|percorso|chemin|ruta\b|rota\b|soluci|soluç|solucao|soluzion"
    r"|salida|sa[ií]da|uscita|sortie|weg\b|pfad|l[oö]e?sung|ausgang|pad\b|oplossing|väg|ścieżk"
    r"|drog|rozwiąz|yol\b|çözüm|đường|jalan|jalur|пут[ьи]|решени|выход|шлях)"
    r"|路径|路徑|通路|出路|路线|経路|ルート|경로"
)

_NO_PATH = re.compile(
    "|".join(
        (
            rf"\bno[ _-]?{_ANY}(?:paths?|routes?|solutions?|escape)\b(?! cells| is shorter)",
            rf"\bno (?:{_ANY}way (?:out|through|to|from|exists|found)|exit|way\W*$)",
            r"\b(?:un|in|non-?)(?:solvable|soluble)|^\W*(?:impossible|not possible)\W*$",
            r"\b(?:maze|it)(?: is|'s) (?:impossible|not possible|blocked|unsolved)",
            r"(?:impossible|not possible) to (?:solve|reach|find|escape|get)",
            rf"{_GOAL}\b.{{0,30}}(?:unreachable|inaccessible)|^\W*unreachable\W*$",
            rf"{_NOT} (?:be |been |able to |to )*"
            r"(?:solv|escape|get out|reachable|reached|accessible)",
            rf"maze\b.{{0,20}}{_NOT} be completed|without (?:finding|reaching) (?:an? |the )?\w",
            rf"{_NOT} (?:able to )?(?:reach|get to) (?:the )?(?:{_GOAL}|{TAKEN})",
            rf"{_NOT} (?:able to )?(?:find|have|contain|found) (?:an? |any |the )?{_ANY}{_PATH}",
            rf"(?:n['’]t|is not) (?:an? |any ){_ANY}{_PATH}",
            rf"{_PATH}\b.{{0,50}}{_NOT} (?:be )?(?:found|exist|possible|available)",
            rf"{_PATH}[ _-]?not[ _-]?found",
            rf"{_SOLVED}{_IS}(?:false|no)\b",
            rf"\b(?:0|zero) {_PATH}|{_PATH}(?: found)?: 0$",
            rf"(?:{_DENIAL_BEFORE})(?:{_PATH_ABROAD})|(?:{_PATH_ABROAD})(?:{_DENIAL_AFTER})",
            r"[无無]解|\b(?:unlösbar|irresoluble|insoluble)|\b(?:pas de|aucune?|sans) solution",
        )
    )
)
_TERSE_NO = re.compile(
    rf"^[\s*=>\"'(\[-]*?(?:{_NOTHING}|no|(?:search )?fail(?:ed|ure)?|not found|stuck|trapped)[.!]*$"
    rf"|(?:{_PATH}|result|{_LENGTH})[^:=\d]{{0,30}}?{_IS}"
    rf"(?:{_NOTHING}|not found|unreachable|fail(?:ed|ure)?)(?![\w.]\d|\w)"
    rf"|{_NOT} find (?:the |an )?{_GOAL}|{_GOAL} (?:was )?not found"
    r"|\bis trapped|returned (?:none|null|false)|^optional\.empty$"
)
# Said on the way, about one branch: "No path from here, backtracking".
_IN_PASSING = re.compile(
    r"[,;.!(>-] ?(?:so )?(?:backtrack|back(?:ing)? up|going back|trying|retry)"
    r"|(?<!out of )\bhere\b|this (?:way|branch|direction|cell)|\byet\b|so far|\bif\b|whether"
    r"|\bmeans\b|^(?!.*(?:solution|found|maze)).*dead.end"
    rf"|(?:from|at|via|through) (?:cell )?{TAKEN}(?! (?:to|->|and))"
    r"|(?:way|path|route) (?:to the |going )?(?:up|down|left|right|north|south|east|west)"
)
# About a file, and not a maze: "The system cannot find the path specified".
_OF_THE_INPUT = re.compile(
    r"path (?:was )?(?:specified|given|provided)|(?:path|found|exist): \S*[./\\][a-z]"
    r"|(?:exit|goal|end) (?:\w+ )?in the (?:\w+ )?file"
    r"|invalid (?:maze|input|file)|(?:maze|input|file) is (?:invalid|not valid|empty)"
    r"|ar[cq][hu]ivo|fichier|datei|файл|文件|especificad|spécifié|angegeben|指定"
)
_FOUND = re.compile(
    rf"{_PATH} (?:was |has been |is )?(?:found|exists)|found (?:an? |the )?{_ANY}{_PATH}"
    rf"|\bsolved(?:!|\.?$| in \d+ (?:moves|steps))|\bfound it\b|\bis solvable|there is a {_PATH}"
    rf"|reached the {_GOAL}|{_GOAL} reached|{_SOLVED}{_IS}(?:true|yes)\b|: \"solved\""
    rf"|{_PATH} {_LENGTH}{_IS}[1-9]|^\W*(?:true|yes|success|solvable)\W*$"
)
_PROMPT = re.compile(r"^(?:(?:please|enter|input|which|what|type|file ?name)\b[^:?>]*[:?>] *)+")
_UNREAD_ROWS = re.compile(r"(?:^[^A-Za-z\n]{3,}\n){2}\Z", re.MULTILINE)
_ASKS = re.compile(r"\bif\b|whether|\?\W*$")
# An error, a long row of numbers or cells, a path in some form that we do not know, a length, or
# a last line that promises more.
_SEEMS_TO_MATTER = re.compile(
    rf"\berror|invalid|{GARBLED}|(?:[\d{TAKEN}][^\d{TAKEN}]{{1,4}}){{8}}|^\w{{12,}}$"
    rf"|(?:path|route|solution|moves) ?[:=]\s*[^\s\d{TAKEN}]|(?:path|route) ?[:=] ?[\d{TAKEN}]"
    rf"|^[1-9]\d*\s*\Z|{_LENGTH}{_IS}[1-9]|\b[1-9]\d* (?:steps|moves)|ing\b.*(?:\.\.\.|…)\s*\Z",
    re.MULTILINE,
)


def claims_in(rest: Rest) -> list[Claim]:
    claims, offset = [], len(rest.text)
    phrases = rest.text.replace(', "', '\n "')  # each field of a JSON object speaks for itself
    for line in reversed(phrases.rsplit("\n", MAX_LINES)[-MAX_LINES:]):
        offset -= len(line)
        words = _PROMPT.sub("", line[:MAX_LINE].strip().lower())
        if _NO_PATH.search(words):
            if not (_IN_PASSING.search(words) or _OF_THE_INPUT.search(words)):
                claims.append(Claim(rest.origin(offset), found=False))
        elif words == "none" and _UNREAD_ROWS.search(phrases, max(0, offset - MAX_LINE), offset):
            pass  # from `print(show(maze))`, after a grid that we could not place
        elif _TERSE_NO.search(words):
            claims.append(Claim(rest.origin(offset), found=False, terse=True))
        elif _FOUND.search(words) and not _ASKS.search(words):
            claims.append(Claim(rest.origin(offset), found=True))
        offset -= 1
    return claims[::-1]


def denies_path(line: str) -> bool:
    return bool(_NO_PATH.search(line.lower()))


def says_more(text: str) -> bool:
    """Whether text that was not understood keeps silence from meaning "no path"."""
    return bool(_SEEMS_TO_MATTER.search(text[-MAX_LINE:].lower()))
