"""Choose a computer's move."""

from pig_core.asking import ask_strategy
from pig_core.game import Game, hold, position_in
from pig_core.lookahead import last_turns
from pig_core.match import Match
from pig_core.odds.stakes import rolling_gains
from pig_core.players import only_move
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.page import Page
from pig_web.language import tr


def choose(page: Page, match: Match) -> bool:
    """Return True to roll, or False to hold. A strategy that fails holds, with a notice."""
    game, strategy = match.game, page.catalogue.strategy(match.to_move)
    try:
        if (only := only_move(game)) is not None:
            return only
        if strategy:
            return _holding_gives_up(game) or ask_strategy(strategy, position_in(game))
        return _best_move(page, match)
    except Exception as error:
        level = page.catalogue.level(match.to_move, is_perfect_in(match))
        what = tr("The player {name} failed, so it holds.", name=level)
        mistake = page.catalogue.explain(error, strategy or game.variant.rule)
        page.notices.show("rules", f"{what}\n{mistake}")
        return False


def _best_move(page: Page, match: Match) -> bool:
    """Choose as perfect play does, or as near to that as is known."""
    game = match.game
    solution = None if match.is_alone else page.solutions.of(game)
    if solution and solution.is_exact_at(game):
        return solution.chances(game).says_roll(game)
    match.is_approximate = True
    if _holding_gives_up(game) or not (game.previous or last_turns(game)):
        return True
    if solution and len(game.scores) > 2:
        return solution.against_the_leader(game).says_roll(game)
    return rolling_gains(game)


def _holding_gives_up(game: Game) -> bool:
    """Tell whether a hold would end its last turn behind, after which the leader need only pass."""
    if not last_turns(game):
        return False
    held = hold(game)
    return held.scores[game.player] < max(held.scores)
