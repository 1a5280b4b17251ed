"""The `pig-game` command: read its arguments, and run serve, build, solve or duel."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

from pig_game.build.output import own_files, write_site
from pig_game.build.site import build
from pig_game.menu import checked_menu, warn
from pig_game.project import Problem
from pig_game.server import serve


def main() -> int:
    """Run the command, and return its exit code. A Problem is printed without a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows can't take every title
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["serve", *words]
    options = _parser().parse_args(words)
    try:
        if options.command == "serve":
            serve(options.port, not options.no_browser)
        elif options.command == "build":
            own_files(options.out)  # refuse before the wait, not after it
            write_site(build(url=options.url), options.out)
            print(f"Built the site in {options.out}")
        else:
            _analyse(options)
    except (Problem, UnicodeError) as problem:
        print(problem, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"Can't use {error.filename or 'the disk'}: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if options.command == "serve" else 130
    return 0


def _analyse(options: argparse.Namespace) -> None:
    """Check the rules, and then run `solve` or `duel`."""
    names = [options.a, options.b, *options.more] if options.command == "duel" else []
    is_a_ranking = names and (options.more or options.csv)
    menu = checked_menu(() if is_a_ranking else names)
    from pig_game import solving  # imports the rules, now that they pass

    if options.command == "solve":
        solving.print_solution(options.id, options.target, options.json, not options.no_cache)
    else:
        has_classic = any(entry["id"] == "classic" for entry in menu["variants"])
        name = options.variant or ("classic" if has_classic else menu["preselected"])
        if is_a_ranking:
            form = "csv" if options.csv else "json" if options.json else "text"
            solving.print_ranking(names, menu, name, options.target, form)
        else:
            solving.print_duel(options.a, options.b, name, options.target, options.json)
    warn(menu)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pig-game", description="The dice game Pig.")
    command = parser.add_subparsers(dest="command", required=True).add_parser

    serve = command("serve", help="play on this machine, reloading on every edit (the default)")
    serve.add_argument("--port", type=_whole(0, 65535), default=8000, help="0 picks a free one")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")

    build = command("build", help="write the site, ready to publish")
    build.add_argument("--out", type=Path, required=True, metavar="DIR")
    build.add_argument("--url", default="", help="where it will live, for link previews")

    solve = command("solve", help="print the first player's chance under perfect play")
    solve.add_argument("id", metavar="ID", help="a rule set, such as classic")
    solve.add_argument("--no-cache", action="store_true", help="neither read nor keep a solution")

    duel = command("duel", help="print the exact win rates of strategies")
    duel.add_argument("a", metavar="A", help="a strategy, such as steady or perfect")
    duel.add_argument("b", metavar="B")
    duel.add_argument(
        "more", nargs="*", metavar="C", help="with more, rank all against perfect play"
    )
    duel.add_argument("--csv", action="store_true", help="print that ranking as CSV")
    duel.add_argument("--variant", metavar="ID", help="the rule set (default: classic)")

    for analysis in solve, duel:
        analysis.add_argument("--target", metavar="N", help="default: the rule set's own")
        analysis.add_argument("--json", action="store_true")
    return parser


def _whole(low: int, high: int) -> Callable[[str], int]:
    """Return an argument type for argparse that takes a whole number in this range."""

    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return number
