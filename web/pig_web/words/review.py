"""The review of a finished game."""

from collections.abc import Sequence

from pig_core.game import Game
from pig_web.words import common
from pig_web.words.common import percent

WORKING = "Working out the chances…"
ASSUMES_BEST_PLAY = "Every chance assumes best play from then on."
NOT_FOR_TWO = "With more than two players the chances to win are not known, so no choice is judged."
NOT_SOLVED = (
    "Some or all of this game was not solved, so no chance is shown and no choice is judged."
)

# The headings of columns and rows:
TURN = "Turn"
SCORES = "Scores"
PLAYER = "Player"
LUCK_IN_POINTS = "Luck, in points"
CHANCE_TO_WIN = "Chance to win"
AT_THE_START = "At the start"
AT_THE_END = "At the end"
LUCK_OF_THE_DICE = "Luck of the dice"
OWN_MISTAKES = "Own mistakes"
OTHERS_MISTAKES = "The other’s mistakes"
CHANGES_OF_TARGET = "Changes of target"
EXPECTED = "Expected"
IN_ALL = "In all"


def chance_of(who: str) -> str:
    return f"{who}’s chance"


def turn(who: str, how_it_ended: str) -> str:
    return f"{who}: {how_it_ended}"


def signed(change: float) -> str:
    return _with_sign(round(change, 3), percent(abs(change), 1))


def signed_points(change: float) -> str:
    return _with_sign(round(change), common.decimal(abs(change), 0))


def _with_sign(rounded: float, size: str) -> str:
    if rounded == 0:
        return size
    return f"+{size}" if rounded > 0 else f"−{size}"


def never_holds(target: int) -> str:
    return (
        f"A game to {target} is so short that perfect play tries to win it in one turn."
        " Holding matters in a longer one."
    )


def only_the_last(moves: int) -> str:
    return f"Only the last {moves} moves are on record."


def ahead(who: str) -> str:
    return f"{who} ahead"


def chart_of_chances(who: str, began: str, lowest: str) -> str:
    return f"{who}’s chance to win began at {began} and was lowest at {lowest}."


def chart_of_scores(scores: Sequence[int]) -> str:
    if len(scores) == 1:
        return f"The score through the game, which ended at {scores[0]}."
    return f"Each player’s score through the game, which ended {common.scores(scores)}."


def well_played(who: str) -> str:
    return f"{who} made no costly choice. Well played!"


def only_small_slips(who: str) -> str:
    return f"{who} made no one costly choice, but small ones added up."


def choice(who: str, game: Game, held: bool) -> str:
    if held and not game.turn_total:
        return f"{who} passed, at {_standing(game)}."
    if held:
        return f"{who} held with {game.turn_total} this turn, at {_standing(game)}."
    return f"{who} rolled with {game.turn_total} this turn, at {_standing(game)}."


def better(rolls: bool, best: str, chosen: str) -> str:
    """With the chances after the better move, and after the one made."""
    if rolls:
        return f"Rolling was better: {best} to win, not {chosen}."
    return f"Holding was better: {best} to win, not {chosen}."


def the_same_at(games: Sequence[Game]) -> str:
    standings = common.listed([_standing(game) for game in games])
    return f"The same mistake was made at {standings}."


def and_more(times: int) -> str:
    if times == 1:
        return "It happened once more."
    return f"It happened {times} times more."


def _standing(game: Game) -> str:
    return f"{game.scores[game.player]} against {game.scores[game.opponent]}"
