"""Cut a paste that may hold several pupils' functions into a hand-in for each.

Each cut is made at the end of a function, so whatever is above a function goes with it. Where that
may be wrong in a way that could change a figure, the hand-in gets a doubt, and so no figure.
"""

import keyword
import re

from pig_core.check.names import names_defined_by, names_used_by
from pig_web.workshop.allowed import BUILT_INS
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.parsing import blocks, parse
from pig_web.workshop.tidying import at_the_left_edge, tidied

_RUNS_ON = re.compile(r"(?m)^( *[^\s#].*?)(?=@strategy\s+def |@variant\(\")")  # as in "15@strategy"
_SIGN_OF_CODE = re.compile(r"""[=<>]|\w[(\[]|\w\.\w|^[\s#"')\]}]|^@\w+$""")
_NUMBER = re.compile(r"(?m)^# \d+[.)]?$")  # a line such as "2.", once it is a comment

_UNCERTAIN = "it could not be cut from the paste with certainty"
_MAY_END_IN_A_NUMBER = (
    f"{_UNCERTAIN}, as its last digits may be the number of the next answer. Check it, and edit it"
)
_SHARES_A_NAME = (
    f"{_UNCERTAIN}, as it is not clear whose {{}} it uses. Paste this pupil’s by itself"
)


def cut(paste: str) -> list[HandIn]:
    """Return a hand-in for each function that plays, or just one if there is no such function."""
    paste = _RUNS_ON.sub("\\1\n", tidied(paste))
    pieces, waiting = [], ""
    for block in blocks(paste):
        code, words = _split_off_the_words(block)
        waiting += at_the_left_edge(code)
        if _is_meant_to_play(code, paste):
            pieces.append(waiting)
            waiting = ""
        waiting += words
    if not pieces:
        return [HandIn("", paste)]
    pieces[-1] += waiting
    pieces = [piece.strip() + "\n" for piece in pieces]
    return list(map(HandIn, map(_name_above, pieces), pieces, _doubts(pieces)))


def _split_off_the_words(block: str) -> tuple[str, str]:
    """Split a block into its code, and any comments and chat below that, all made into comments."""
    lines, words = block.splitlines(), ""
    while lines and (lines[-1].startswith("#") or not _may_be_code(lines[-1])):
        line = lines.pop().strip()
        words = f"# {line}\n{words}" if line and line[0] != "#" else f"{line}\n{words}"
    return "".join(f"{line}\n" for line in lines), words


def _may_be_code(line: str) -> bool:
    first_word = "".join(re.findall(r"^\w+", line))
    return bool(line.strip() and (_SIGN_OF_CODE.search(line) or keyword.iskeyword(first_word)))


def _is_meant_to_play(block: str, paste: str) -> bool:
    """Tell whether a block is a strategy, or a function whose pupil forgot to make it one."""
    if block.lstrip().startswith("@"):
        return not block.lstrip().startswith("@variant") and "(" in block
    found = re.match(r"def +(\w+) *\([^,]+?\)", block)
    if not found:
        return False
    is_a_helper = re.search(rf"[=(,] *{found[1]}\b|(?<!def )\b{found[1]}\(", paste)
    return found[1] in BUILT_INS or not is_a_helper


def _name_above(piece: str) -> str:
    """Find the name in a comment such as "# Ann:" or "# ann.py", at the top of a piece."""
    found = re.match(r"(?:#.*\n|\n)*# (?:\[.*\] )?(\w[\w '’-]{0,40})(?::|\.py)\n", piece)
    return found[1] if found else ""


def _doubts(pieces: list[str]) -> list[str]:
    """Say why each piece may not be just what its pupil wrote, or give "" if it surely is."""
    defined, used = zip(*map(_names_in, pieces), strict=True)
    everyones = set().union(*defined) - set(BUILT_INS)
    doubts, unclear = [], set[str]()
    for at, piece in enumerate(pieces):
        # A helper that is missing here may have been below its function, and so gone to the next
        # piece. That pupil's own may then have gone to the one after, and so on.
        unclear |= (used[at] - defined[at]) & everyones
        doubtful = used[at] & unclear
        if at + 1 < len(pieces):  # a helper that the next piece doesn't use may be this one's
            doubtful |= used[at] & everyones & (defined[at + 1] - used[at + 1])
        if doubtful:
            doubts.append(_SHARES_A_NAME.format(min(doubtful)))
        elif at + 1 < len(pieces) and _may_end_in_a_number(piece, pieces[at + 1], pieces[0]):
            doubts.append(_MAY_END_IN_A_NUMBER)
        else:
            doubts.append("")
    return doubts


def _names_in(piece: str) -> tuple[set[str], set[str]]:
    """Return the names that a piece defines, and those that it uses."""
    statements, mistakes = parse(piece)
    defined = set().union(*map(names_defined_by, statements))
    if mistakes:  # then any word may be a name
        return defined, set(re.findall(r"\w+", piece))
    return defined, set().union(*map(names_used_by, statements))


def _may_end_in_a_number(piece: str, next_piece: str, first_piece: str) -> bool:
    """Tell whether the next answer's number may have run on, as "< 10" and "2." make "< 102."."""
    code = piece.splitlines()[-1].partition("#")[0].rstrip()
    if _NUMBER.search(next_piece):
        return False
    return bool(re.search(r"\d\.$", code) or (code[-1:].isdigit() and _NUMBER.search(first_piece)))
