"""Choose a computer's move."""

from pig_core.game import Game, hold
from pig_core.lookahead import last_turns
from pig_core.match import Match
from pig_core.moves import may_hold, sensible_moves, usual_roll, ways_to_roll
from pig_core.odds.solution import best_roll
from pig_core.odds.stakes import average_gain
from pig_core.players import move_of
from pig_core.rules import HOLD, Move
from pig_web.game.catalogue import is_perfect_in
from pig_web.game.page import Page
from pig_web.language import tr


def choose(page: Page, match: Match) -> Move:
    """Return a computer's move. A strategy that fails holds if it may, with a notice."""
    game, strategy = match.game, page.catalogue.strategy(match.to_move)
    try:
        return move_for(page, match)
    except Exception as error:
        level = page.catalogue.level(match.to_move, is_perfect_in(match))
        if may_hold(game):
            move, what = HOLD, tr("The player {name} failed, so it holds.", name=level)
        else:
            move, what = usual_roll(game), tr("The player {name} failed, so it rolls.", name=level)
        mistake = page.catalogue.explain(error, strategy or game.variant.rule)
        page.notices.show("rules", f"{what}\n{mistake}")
        return move


def move_for(page: Page, match: Match) -> Move:
    """Return the move of the computer whose turn it is. This raises whatever its strategy does."""
    game, strategy = match.game, page.catalogue.strategy(match.to_move)
    moves = sensible_moves(game)
    if len(moves) == 1:
        return moves[0]
    if not strategy:
        return _best_move(page, match)
    move = move_of(strategy, game)
    return usual_roll(game) if move == HOLD and _holding_gives_up(game) else move


def _best_move(page: Page, match: Match) -> Move:
    """Choose as perfect play does, or as near to that as is known."""
    game = match.game
    solution = None if match.is_alone else page.solutions.of(game)
    if solution and solution.is_exact_at(game):
        return solution.best_move(game)
    match.is_approximate = True
    must_roll = HOLD not in sensible_moves(game) or _holding_gives_up(game)
    must_roll |= not (game.previous or last_turns(game))  # it does not pass without a reason
    if solution and len(game.scores) > 2:
        if must_roll:
            return best_roll(solution.against_the_leader(game))
        return solution.best_move(game)
    gains = {move: average_gain(game, move) for move in ways_to_roll(game)}
    return best_roll(gains) if must_roll or max(gains.values()) > 0 else HOLD


def _holding_gives_up(game: Game) -> bool:
    """Tell whether a hold would end its last turn behind, after which the leader need only pass."""
    if not last_turns(game):
        return False
    held = hold(game)
    return held.scores[game.player] < max(held.scores)
