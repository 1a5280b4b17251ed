"""Play a game in Firefox and in WebKit, then stop the server, reload, play again and
open a link in the workshop.

Needs firefox and geckodriver, and WebKitGTK's WebKitWebDriver with a display (or xvfb-run).
"""

import sys

from devtools import environment
from pig_game.project import Problem

if __name__ == "__main__":
    try:
        environment.enter()
        from devtools import other_browsers

        sys.exit(other_browsers.main())
    except Problem as problem:
        sys.exit(str(problem))
