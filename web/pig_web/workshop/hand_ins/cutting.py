"""Cut a paste that may hold several pupils' work into a hand-in for each.

It is cut before each label, such as "Ann:" or "2.", and after each function. So whatever is above
a function goes with it. doubts.py then looks for any cut that may be wrong.
"""

import keyword
import re

from pig_web.workshop.allowed import BUILT_INS
from pig_web.workshop.hand_ins.doubts import doubts, names_in
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.hand_ins.labels import label_in
from pig_web.workshop.parsing import blocks, lines_in_strings
from pig_web.workshop.tidying import at_the_left_edge, tidied

_LONGEST_LINE = 1000  # this runs in the page, whose stack can overflow on parsing a far longer one

# What is in front of a decorator on its line, as in "Bo: @strategy" and "< 15@strategy".
_RUNS_ON = re.compile(r'(?m)^ *[^\s#].*?(?=@strategy\s+def |@variant\(")')
# A comparison, a call, "position.score", or a start that chat does not have.
_SIGN_OF_CODE = re.compile(r"""[=<>]|\w[(\[]|\w\.[a-z_]|^[\s#"')\]}]|^@\w+$""")
_ADDRESS = re.compile(r"<?[\w.+-]{1,64}@[\w-]+\.[\w.]+>?|https?://\S+")


def cut(paste: str) -> list[HandIn]:
    """Return a hand-in for each function that plays, and for each label that has none."""
    if any(len(line) > _LONGEST_LINE for line in paste.splitlines()):
        why = f"it was not cut, as a line has over {_LONGEST_LINE:,} characters"
        return [HandIn("", paste, why)]
    paste = _RUNS_ON.sub("\\g<0>\n", tidied(paste))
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
    names, texts, in_a_string = [""], [""], lines_in_strings(paste)
    for index, line in enumerate(paste.splitlines()):
        if index not in in_a_string and (label := label_in(line)):
            names.append(label.name)
            code = label.rest if _may_be_code(label.rest) else ""
            words = line.removeprefix("# ").strip().removesuffix(code).strip()
            texts.append(f"# {words}\n{code}\n" if code else f"# {words}\n")
        else:
            texts[-1] += line + "\n"

    has_code = [bool(_split_off_the_words(text)[0]) for text in texts]
    with_code = {name for name, its_own in zip(names, has_code, strict=True) if name and its_own}
    sections = []
    for at, name in enumerate(names):
        # Words alone are no answer if they are above all the labels, or their writer sent code too.
        is_only_chat = name in with_code or (at == 0 and len(names) > 1)
        if has_code[at] or not is_only_chat:
            sections.append((name, texts[at]))
    return sections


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
