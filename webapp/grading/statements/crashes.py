"""Signs that a program did not run to its end, or that the text is the program itself."""

import re

EDGE = 20_000  # characters at each end of an output, where an error's text lands

_CRASH = re.compile(
    "|".join(
        (
            r"^Traceback \(most recent call last\)",
            r"Exception in thread |^Unhandled [Ee]xception|^Uncaught ",
            r"^(?:[\w$]+\.)*[A-Z]\w+(?:Error|Exception)(?::| \[|$)|^KeyboardInterrupt",
            r"^\s+at \S.*(?:\.\w+:\d+(?::\d+)?\)?|:line \d+)$",
            r"[Ss]egmentation fault|core dumped|^Abort(?:ed| trap)|Bus error|SIG(?:SEGV|ABRT)",
            r"terminate called|terminating (?:with|due to)|stack smashing|AddressSanitizer",
            r"double free|^(?:free|malloc|munmap_chunk)\(\): |Floating point exception",
            r"Assertion .*failed|^panic: |panicked at|^fatal error: |overflowed its stack",
            r"(?:^|\d )Killed\b|(?i:time limit exceeded|timed out|stack overflow|out of memory)",
            r"(?i:maximum (?:recursion|call stack))|^(?:PHP )?Fatal error|:in [`'].*Error\)$",
            r"^\S+:\d+(?::\d+)?: (?:fatal )?error|undefined reference to|^make.*\*\*\*",
            r"^error\[E\d+\]|^error: could not compile|: error C\w+: ",
            r"command not found|: not found$|is not recognized as|Permission denied",
            r"(?i:no such file|file (?!name:)(?:\S+ )?(?:was )?(?:not found|does not exist))",
            r"(?i:(?:not|n't|unable to|failed to|error) (?:open|read|load)(?:ing)?\b.{0,40}"
            r"(?:file|\.txt|maze|input))",
            r"Could not find or load main class|Cannot find module|^[Uu]sage: ",
            r"exit (?:code|status):? -?[1-9]\d\d",
        )
    ),
    re.MULTILINE,
)
# The quick test: every crash has one of these in it, in small letters.
_HINT = re.compile(
    "error|exception|traceback|uncaught|interrupt| at |fault|dumped|abort|sig|terminat|stack"
    "|sanitizer|free|alloc|munmap|assert|panic|killed|time|memory|maximum|undefined|make|not |n't"
    "|denied|no such|unable|failed|usage|exit "
)
_NAMES_THE_CAUSE = re.compile(r"Error|Exception|what\(\)|panic")
_STACK_FRAME = re.compile(r"\s+at |\s+File \"|\s+(?:raise|throw) ")
_CODE = re.compile(
    r"^\s*(?:def \w+\(|import [\w.]+|from [\w.]+ import |#include|using (?:namespace|System)"
    r"|(?:public|private|static) \w+.*[({]|class \w+.*[:{]$|(?:function|func|fn) \w+\("
    r"|int main\(|(?:const|let|var) \w+ ?=|(?:for|while|if) ?\(.*\) ?\{|return\b.*;$|#!/"
    r"|(?:for \w+ in|if|while|elif) .*:$)"
    r"|\b(?:print|printf|println|puts|console\.log|WriteLine)\(|cout ?<<",
    re.MULTILINE,
)


def _edges(text: str) -> str:
    return text if len(text) <= 2 * EDGE else f"{text[:EDGE]}\n{text[-EDGE:]}"


def crash_in(text: str) -> str:
    """The last line of a crash, stack frames aside; empty if there was none."""
    lines = [line[:400] for line in _edges(text).split("\n") if _HINT.search(line.lower())]
    signs = [line for line in lines if _CRASH.search(line) and not _CODE.search(line)]
    if not signs:
        return ""
    spoken = [line for line in lines if not _STACK_FRAME.match(line)]
    causes = [line for line in spoken if _NAMES_THE_CAUSE.search(line) or line in signs]
    return (causes or signs)[-1].strip()


def is_source(text: str) -> bool:
    return any(_CODE.search(line[:400]) for line in _edges(text).split("\n"))
