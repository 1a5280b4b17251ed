"""Put the page's HTML together from index.html and the features that pig_web/main.py lists."""

import ast
import re
from pathlib import Path

from pig_game.project import WEB, Problem, located, text_of

FOLDER = WEB / "pig_web"
_MAIN = FOLDER / "main.py"
# Their buttons stay in index.html, where forks delete some, as moving one would make a conflict.
_WITH_A_BUTTON_IN_THE_PAGE = "coach", "sound", "workshop", "review", "share"


def listed() -> list[str]:
    """Return the names in main.py's FEATURES. That file needs a browser, so it is only read."""
    try:
        statements = ast.parse(text_of(_MAIN)).body
    except SyntaxError as error:
        raise located(_MAIN, error.lineno or 1, f"Python can't read it ({error.msg})") from None
    for statement in statements:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "FEATURES":
            names: list[str] = ast.literal_eval(statement.value)
            for name in names:
                if not (FOLDER / name / "main.py").is_file():
                    what = f"FEATURES has {name!r}, but there is no web/pig_web/{name}/main.py"
                    raise located(_MAIN, statement.lineno, what)
            return names
    raise Problem("web/pig_web/main.py has lost its list of FEATURES.")


def files_called(name: str) -> list[Path]:
    """Find this file in the folder of each feature that has one."""
    return [FOLDER / feature / name for feature in listed() if (FOLDER / feature / name).is_file()]


def whole_page() -> str:
    """Return index.html with each feature's page.html, style.css and prompt.js added to it."""
    page = text_of(WEB / "index.html")
    styles = [f'<link rel="stylesheet" href="{_path(f)}">' for f in files_called("style.css")]
    scripts = [f'<script src="{_path(f)}"></script>' for f in files_called("prompt.js")]
    gone = [name for name in _WITH_A_BUTTON_IN_THE_PAGE if name not in listed()]
    page = re.sub(rf'(?s)<button class="btn-({"|".join(gone)})".*?</button>', "", page)
    parts = {
        "{{feature_styles}}": "".join(styles),
        "{{feature_pages}}": "".join(map(text_of, files_called("page.html"))),
        "{{feature_scripts}}": "".join(scripts),
    }
    for placeholder, html in parts.items():
        if placeholder not in page:
            raise Problem(f"web/index.html has lost its {placeholder} placeholder.")
        page = page.replace(placeholder, html)
    return page


def _path(file: Path) -> str:
    return file.relative_to(WEB).as_posix()
