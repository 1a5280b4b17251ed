"""Turn a text into Python's statements. A line that can't be read costs only its own function."""

import ast
import re
import warnings

from pig_core.check.mistakes import Mistake, explain

FILE = "workshop"  # as mistakes and tracebacks name a text
MAX_LENGTH = 20_000  # characters

_STARTS_A_BLOCK = re.compile(r"@| *@(strategy|variant)\b|def |import |from |\w+ *=")


def parse(text: str) -> tuple[list[ast.stmt], list[Mistake]]:
    """Return the statements of a text, and a mistake for each block that Python can't read."""
    statements, mistakes = _parse(text, lines_above=0)
    if mistakes:
        mistakes, lines_above = [], 0
        for block in blocks(text):
            read, unread = _parse(block, lines_above)
            statements += read
            mistakes += unread
            lines_above += block.count("\n")
    return statements, mistakes


def blocks(text: str) -> list[str]:
    """Split a text before each function, import and assignment, even if Python can't read it."""
    found, awaits_its_def, in_a_string = [""], False, lines_in_strings(text)
    for index, line in enumerate(re.findall(r".*\n?", text)):
        is_its_def = awaits_its_def and line.lstrip().startswith("def ")
        if _STARTS_A_BLOCK.match(line) and index not in in_a_string and not is_its_def:
            found.append("")
        found[-1] += line
        awaits_its_def = line.lstrip().startswith("@") or (awaits_its_def and not is_its_def)
    return found


def lines_in_strings(text: str) -> set[int]:
    """Return the indexes of the lines that start inside a string, if Python can read the text."""
    statements, _ = _parse(text, lines_above=0)
    nodes = (node for statement in statements for node in ast.walk(statement))
    strings = (node for node in nodes if isinstance(node, ast.Constant))
    return {index for each in strings for index in range(each.lineno, each.end_lineno or 0)}


def strategy_names(text: str) -> list[str]:
    """List the functions under @strategy, whether or not they have mistakes."""
    return re.findall(r"(?m)^ *@strategy\b[^@]*?\bdef +(\w+)", text)


def rule_set_names(text: str) -> list[str]:
    """List the functions under @variant, whether or not they have mistakes."""
    return re.findall(r"(?m)^ *@variant\b[^@]*?\bdef +(\w+)", text)


def _parse(text: str, lines_above: int) -> tuple[list[ast.stmt], list[Mistake]]:
    try:
        if invalid := re.search(r"[\x00\ud800-\udfff]", text):  # for which Python names no line
            line = lines_above + text.count("\n", 0, invalid.start()) + 1
            raise SyntaxError(f"invalid character U+{ord(invalid[0]):04X}", (None, line, 1, ""))
        with warnings.catch_warnings(action="ignore"):
            # With empty lines in front, Python's own messages have the right line numbers.
            return ast.parse("\n" * lines_above + text, FILE).body, []
    except SyntaxError as error:
        line = min(error.lineno or 1, lines_above + text.rstrip().count("\n") + 1)
        name = re.search(r"\bdef +(\w+)", text)
        return [], [Mistake(FILE, line, explain(error).what, name[1] if name else "")]
