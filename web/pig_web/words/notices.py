"""The notices above the table."""

from collections.abc import Sequence

from pig_core.game import Game
from pig_core.match import Move, Throw
from pig_web.words import common
from pig_web.words.common import isolated

# Their buttons:
OK = "OK"
UNDO = "Undo"
SWITCH = "Switch"
TRY_AGAIN = "Try again"
OPEN = "Open"
CANCEL = "Cancel"
GO_ON_ANYWAY = "Go on anyway"
ERASE = "Erase"

NEW_VERSION = "A new version is ready."
DOWNLOAD_FAILED = "The download of the workshop failed. Check the connection."
ODDS_NOT_DOWNLOADED = "The download of the odds failed. Check the connection."
NO_WORKSHOP = "This link is for the workshop, which this site does not have."

# Saving:
NOT_SAVED = "This game can’t be saved: the browser’s storage is full or blocked."
PLAYS_ON_ALONE = (
    "Another tab has a game that can’t be opened here, and may need a newer version of this site."
    " This game plays on, and is kept under New game, in Earlier games."
)
IS_KEPT = "It is kept under New game, in Earlier games."
TEXT_NOT_SAVED = (
    "A workshop text can’t be saved: the browser’s storage is full or blocked."
    " It lasts only while this tab is open."
)
LEAVING_LOSES_WORK = (
    "This tab has moves or a text that could not be saved, and going on would lose them."
    " Deleting an earlier game may make room."
)
REALLY_ERASE = (
    "Erase all that this site keeps in this browser? Its games, names, records, settings and"
    " workshop texts will be gone for good. Other sites keep theirs."
)
DAMAGED = "Your saved game is damaged."
TOO_LARGE = "Your saved game is too large."
NEWER = "Your saved game is from a newer version of this site."
OTHER_TAB_STARTED = "Another tab started a new game, which is now shown here."
OTHER_TAB_DIFFERS = "Another tab played this game differently, and its moves are now shown here."


def rules_gone(title: str, scores: Sequence[int]) -> str:
    title, shown = isolated(title), common.scores(scores)
    return f"Your saved game ({shown}) uses the rule set “{title}”, which is gone."


def replaced(scores: Sequence[int]) -> str:
    return f"The game at {common.scores(scores)} was replaced."


def player_gone(name: str) -> str:
    return f"The computer player “{isolated(name)}” is gone, so a person takes over."


def moves_dropped(title: str) -> str:
    return (
        f"This game’s earlier moves don’t fit the rules that {title} has now."
        " Play continues from the same scores."
    )


# A mistake in a rule or a strategy. The check's own message follows each of these.
CANNOT_REVIEW = "This game can’t be reviewed."


def move_failed(game: Game, move: Move) -> str:
    rule = game.variant.id
    if isinstance(move, Throw):
        faces = ", ".join(map(str, move.faces))
        return f"The rule {rule} failed on a roll of {faces}. Nothing changed."
    return f"The rule {rule} failed on a hold. Nothing changed."


def player_failed(name: str) -> str:
    return f"The player {name} failed, so it holds."


def solving_failed(title: str) -> str:
    return f"{title} can’t be solved, as its rule failed. {_POINTS_ONLY}"


# Why there are no chances to win:
_POINTS_ONLY = "The computer and the coach go by points alone."
WORKER_STOPPED = f"The solver stopped, or could not start. {_POINTS_ONLY}"


def target_too_high(game: Game, highest: int) -> str:
    title, target = game.variant.title, game.target
    why = f"{title} to {target} can’t be solved here: lower the winning score to {highest} or less."
    return f"{why} {_POINTS_ONLY}"


def refused(title: str, why: str) -> str:
    """The solver's reason is in English."""
    return f"This game of {title} can’t be solved here, as {why}. {_POINTS_ONLY}"
