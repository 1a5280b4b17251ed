"""Build Pig, serve it on this machine and open it. Takes every `pig-game` command too."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pig needs Python 3.11 or newer.")
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from pig_game.cli import main

    sys.exit(main())
