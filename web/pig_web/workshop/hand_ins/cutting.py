"""Cut a paste that may hold several pupils' work into a hand-in for each.

It is cut before each label, such as "Ann:" or "2.", and after each function. So whatever is above
a function goes with it. doubts.py then looks for any cut that may be wrong.
"""

import keyword
import re

from pig_web.workshop.allowed import BUILT_INS
from pig_web.workshop.hand_ins.doubts import doubts, names_in
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.parsing import blocks
from pig_web.workshop.tidying import at_the_left_edge, tidied

_LONGEST_LINE = 1000  # this runs in the page, whose stack can overflow on parsing a far longer one

_NOT_A_NAME = "Answer|Code|Date|From|Function|Mine|My|Name|Notes?|Python|Strategy|Subject|Thanks|To"
_NAME = rf"(?!(?:{_NOT_A_NAME})\b)(?:[^\W\da-z_][^\W\dA-Z_][\w'’-]*+ ?){{1,3}}"  # as in "Bo Li"
_LABEL = rf"(?:\[.*?\] )?(?P<name>{_NAME})(?::|\t)|\d+[.)]|# (?P<file>.+)\.py"

# A new line is put after these two, as in "Bo: LIMIT = 25" and "< 15@strategy".
_LABEL_AND_CODE = re.compile(rf"(?m)^(?:{_LABEL}) *(?=\w+ *=|def |return |if |(?<= )\d+$)")
_RUNS_ON = re.compile(r'(?m)^ *[^\s#].*?(?=@strategy\s+def |@variant\(")')

_SIGN_OF_CODE = re.compile(r"""[=<>]|\w[(\[]|\w\.\w|^[\s#"')\]}]|^@\w+$""")
_ADDRESS = re.compile(r"<?[\w.+-]{1,64}@[\w-]+\.[\w.]+>?|https?://\S+")


def cut(paste: str) -> list[HandIn]:
    """Return a hand-in for each function that plays, and for each label that has none."""
    if any(len(line) > _LONGEST_LINE for line in paste.splitlines()):
        return [
            HandIn("", paste, f"it was not cut, as a line has over {_LONGEST_LINE:,} characters")
        ]
    paste = _RUNS_ON.sub("\\g<0>\n", _LABEL_AND_CODE.sub("\\g<0>\n", tidied(paste)))
    code = "\n".join(filter(_may_be_code, paste.splitlines()))
    helpers = set(re.findall(r"(?<!def )\b(\w+)\(", code) + re.findall(r"[=(,] *(\w+)", code))
    found = []
    for name, section in _sections(paste):
        pieces = [piece.strip() + "\n" for piece in _pieces(section, helpers)]
        for number, doubt in enumerate(doubts(pieces)):
            # A second function below a name may be someone else's.
            found.append(HandIn("" if number else name, pieces[number], doubt))
    return found


def _sections(paste: str) -> list[tuple[str, str]]:
    """Split a paste before each label, which becomes a comment. Return each name and its text."""
    names, texts = [""], [""]
    for line in paste.splitlines():
        if label := re.fullmatch(_LABEL, line.rstrip(" ")):
            names.append((label["name"] or label["file"] or "").strip())
            texts.append("")
            line = f"# {line.removeprefix('# ').strip()}"
        texts[-1] += line + "\n"
    if len(texts) > 1 and not _split_off_the_words(texts[0])[0]:  # only a greeting or a title
        del names[0], texts[0]
    return list(zip(names, texts, strict=True))


def _pieces(section: str, helpers: set[str]) -> list[str]:
    """Split a section after each function that is meant to play."""
    pieces, waiting = [], ""
    for block in blocks(section):
        code, words = _split_off_the_words(block)
        waiting += at_the_left_edge(code)
        if _is_meant_to_play(code, helpers):
            pieces.append(waiting)
            waiting = ""
        waiting += words
    if not pieces:
        return [section]
    # What is left goes with the last function, unless it would overwrite a name of that one's.
    if names_in(waiting).defined & {*names_in(pieces[-1]).defined, *BUILT_INS}:
        return [*pieces, waiting]
    return [*pieces[:-1], pieces[-1] + waiting]


def _is_meant_to_play(block: str, helpers: set[str]) -> bool:
    """Tell whether a block is a strategy, or a function whose pupil forgot to make it one."""
    if block.lstrip().startswith("@"):
        return not block.lstrip().startswith("@variant") and "(" in block
    found = re.match(r"def +(\w+)", block)
    # Whoever calls `max` means Python's own, so such a call does not make this a helper.
    return bool(found and (found[1] in BUILT_INS or found[1] not in helpers))


def _split_off_the_words(block: str) -> tuple[str, str]:
    """Split a block into its code, and any comments and chat below that, all made into comments."""
    lines, words = block.splitlines(), []
    while lines and (lines[-1].startswith("#") or not _may_be_code(lines[-1])):
        line = lines.pop().strip()
        words.append(f"# {line}" if line and not line.startswith("#") else line)
    return "".join(f"{line}\n" for line in lines), "".join(f"{line}\n" for line in words[::-1])


def _may_be_code(line: str) -> bool:
    if not line.strip() or re.fullmatch(r"\w[^#]*[?!] *", line):  # a question is never Python
        return False
    first_word = "".join(re.findall(r"^\w+", line))
    return bool(_SIGN_OF_CODE.search(_ADDRESS.sub("it", line)) or keyword.iskeyword(first_word))
