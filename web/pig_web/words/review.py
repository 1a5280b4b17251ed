"""The review of a finished game."""

from collections.abc import Sequence

from pig_core.game import Game
from pig_web.words import common
from pig_web.words.common import percent

WORKING = "Working out the chances…"
ASSUMES_BEST_PLAY = "Every chance assumes best play from then on."
AGAINST_THE_LEADER = "Each is approximate, as if in a game against the leader alone."
NOT_SOLVED = "This game was not solved in full, so the chances are approximate."
CHANGE_LEFT_OUT = "They leave out what this site has changed in how the game is played."

# The headings of columns and rows:
TURN = "Turn"
SCORES = "Scores"
PLAYER = "Player"
LUCK = "Luck"
CHOICES = "Choices"
LUCK_OF_THE_DICE = "Luck of the dice"
CHANGES_OF_TARGET = "Changes of target"
ERROR_OF_THE_APPROXIMATION = "Error of the approximation"
FACE = "Face"
EXPECTED = "Expected"
IN_ALL = "In all"


def chance_of(who: str) -> str:
    return f"{who}’s chance"


def chance_at_the_start(who: str) -> str:
    return f"{who}’s chance at the start"


def choices_of(who: str) -> str:
    return f"{who}’s choices"


def won(who: str) -> str:
    return f"{who} won"


def turn(who: str, how_it_ended: str) -> str:
    return f"{who}: {how_it_ended}"


def signed(change: float) -> str:
    if round(change, 3) < 0:
        return f"−{percent(-change, 1)}"
    return f"+{percent(abs(change), 1)}"


def only_the_last(moves: int) -> str:
    return f"Only the last {moves} moves are on record."


def ahead(who: str) -> str:
    return f"{who} ahead"


def chart_of_chances(who: str, began: str, lowest: str) -> str:
    return f"{who}’s chance to win began at {began} and was lowest at {lowest}."


def chart_of_scores(scores: Sequence[int]) -> str:
    return f"Each player’s score through the game, which ended {common.scores(scores)}."


def well_played(who: str) -> str:
    return f"{who}: no choice cost as much as 0.1%. Well played!"


def should_have_rolled(who: str, game: Game, best: str, chosen: str) -> str:
    return (
        f"{who} held with {game.turn_total} this turn, at {_standing(game)}."
        f" Rolling was better: {best} to win, not {chosen}."
    )


def should_have_held(who: str, game: Game, best: str, chosen: str) -> str:
    return (
        f"{who} rolled with {game.turn_total} this turn, at {_standing(game)}."
        f" Holding was better: {best} to win, not {chosen}."
    )


def also_held(games: Sequence[Game]) -> str:
    return f"The same happened at {common.listed([_standing(game) for game in games])}."


def also_rolled(games: Sequence[Game]) -> str:
    return f"The same happened with {common.listed([str(game.turn_total) for game in games])}."


def and_more(times: int) -> str:
    if times == 1:
        return "It happened once more."
    return f"It happened {times} times more."


def _standing(game: Game) -> str:
    return f"{game.scores[game.player]} against {game.scores[game.opponent]}"
