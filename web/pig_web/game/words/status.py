"""Word the status line.

It tells what happened by comparing the game before a move with the game after, so it knows no rule.
"""

from pig_core.endings import rounds_of
from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.match import Match, NewTarget, Step, Throw
from pig_core.rules import MAX_TARGET, WIPE
from pig_core.target import Parsed, Typed
from pig_web.game.words import alone, common, endings, moves
from pig_web.game.words.common import isolated, name
from pig_web.language import joined, said, thousands, tr


def opening(match: Match, typed: Parsed | None = None) -> str:
    """Say how a new game is won. `typed` is what the prompt got for the winning score."""
    game = match.game
    typed = typed if has_target(game.variant) else None
    parts = [how_it_reads(typed) if typed else "", endings.winning_score(game)]
    if match.is_alone and has_target(game.variant):
        parts[1] = tr("Reach {target} in the fewest turns.", target=game.target)
    if typed and typed.target is None:
        parts.append(tr("That is the default."))
    if not (match.is_alone or rounds_of(game.variant.ending)):  # `first_turn` names the round
        parts.append(endings.how_it_ends(game.variant))
    return joined(*parts)


def first_turn(match: Match) -> str:
    return joined(endings.news(match), _whose_turn(match))


def position(match: Match) -> str:
    """Say where a game stands, for someone who has just come back to it."""
    game = match.game
    if game.winner is not None:
        return _win(match, game.winner)
    scores = "" if match.is_alone else common.scores(game.scores) + "."
    current = _current(game) if game.turn_total else ""
    return joined(scores, endings.news(match), _whose_turn(match), current)


def narrate(match: Match, step: Step) -> tuple[str, str]:
    """Say what a move did, and then how the game goes on. Either may be empty."""
    if isinstance(step.move, NewTarget):
        return tr("The winning score is now {target}.", target=step.after.target), ""
    who, winner = name(match.seats, step.before.player), step.after.winner
    if not step.ends_turn and isinstance(step.move, Throw):
        return _roll(who, step, step.move), ""
    if winner is None:
        then = joined(endings.news(match, step.before), _whose_turn(match))
    else:
        then = _win(match, winner)
    if isinstance(step.move, Throw):
        return _last_roll(match, step, step.move), then
    if winner == step.before.player and not _other_scores(match, step):
        return "", then
    return joined(_held(who, step, then), *_other_scores(match, step)), then


def own_words(step: Step) -> str:
    """Return the label of the rule set's own button, and what it says of a move with `say=`."""
    outcome = step.outcome
    words = [tr(step.choice.button), tr(outcome.say).strip()] if outcome else []
    return isolated(": ".join(filter(None, words)))


def how_it_reads(typed: Parsed) -> str:
    """Explain how a typed winning score was read, unless it needs no explaining."""
    text = isolated(typed.shown)
    if typed.kind is Typed.NUMBER_AND_MORE:
        return tr("“{text}” reads as {target}.", text=text, target=typed.target)
    if typed.kind is Typed.NO_NUMBER:
        return tr("“{text}” does not start with a number.", text=text)
    if typed.kind is Typed.TOO_LOW:
        return tr("“{text}” is less than 1.", text=text)
    if typed.kind is Typed.TOO_HIGH:
        return tr("“{text}” is more than {highest}.", text=text, highest=thousands(MAX_TARGET))
    return ""


def target_already_reached(game: Game, wanted: int) -> str:
    if len(game.scores) == 2:
        return tr(
            "The winning score stays {target}: {wanted} is not above both scores.",
            target=game.target,
            wanted=wanted,
        )
    return tr(
        "The winning score stays {target}: {wanted} is not above every score.",
        target=game.target,
        wanted=wanted,
    )


def _whose_turn(match: Match) -> str:
    if match.is_alone:
        return "" if rounds_of(match.game.variant.ending) else f"{alone.turn(match)}."
    who = name(match.seats, match.game.player)
    return endings.last_turn_of(match) or said(who, "Your turn.", "{who}’s turn.")


def _current(game: Game) -> str:
    return tr("Current: {total}.", total=game.turn_total)


def _win(match: Match, winner: int) -> str:
    if match.is_alone:
        return alone.result(match)
    who, (score, best_other) = name(match.seats, winner), match.margin
    if score <= best_other:  # one roll took both to the winning score
        return said(who, "You win with {score}!", "{who} wins with {score}!", score=score)
    scores = common.scores(match.margin)
    return said(who, "You win, {scores}!", "{who} wins, {scores}!", scores=scores)


def _held(who: str, step: Step, then: str) -> str:
    """Word a hold. `then` is what will be said next, so that nothing is said twice."""
    player = step.before.player
    gain, score = step.gain(player), step.after.scores[player]
    if gain < 0:
        return said(
            who,
            "You held and lost {lost} of the banked score.",
            "{who} held and lost {lost} of the banked score.",
            lost=-gain,
        )
    if gain == 0 and (total := step.before.turn_total):
        return said(
            who,
            "You held {total} and banked nothing.",
            "{who} held {total} and banked nothing.",
            total=total,
        )
    if gain == 0:
        return said(who, "You passed.", "{who} passed.")
    if gain == score or endings.has(who, score) in then:
        return said(who, "You banked {gain}.", "{who} banked {gain}.", gain=gain)
    return said(
        who,
        "You banked {gain} and have {score}.",
        "{who} banked {gain} and has {score}.",
        gain=gain,
        score=score,
    )


def _roll(who: str, step: Step, move: Throw) -> str:
    """Word a roll after which the turn goes on."""
    variant, after = step.before.variant, step.after
    dice, added = common.dice(variant, move.faces), after.turn_total - step.before.turn_total
    parts = [said(who, "You rolled {dice}.", "{who} rolled {dice}.", dice=dice)]
    if added < 0:
        parts.append(tr("That costs {points}.", points=-added))
    elif added == 0:
        parts.append(tr("That is worth nothing."))
    elif added != sum(move.faces) or variant.labels:
        parts.append(tr("That is worth {points}.", points=added))
    parts += [_current(after), moves.next_roll(step.before, after)]
    return joined(*parts, tr("Must roll again!") if after.must_roll else "")


def _last_roll(match: Match, step: Step, move: Throw) -> str:
    """Word a roll that ended the turn, and what it did to everyone's score."""
    game = step.before
    who, dice = name(match.seats, game.player), common.dice(game.variant, move.faces)
    if move.faces == game.previous:
        dice = tr("{dice} again", dice=dice)
    total, gain = game.turn_total, step.gain(game.player)
    if gain > 0:
        parts = [
            said(
                who,
                "You rolled {dice} and banked {gain}.",
                "{who} rolled {dice} and banked {gain}.",
                dice=dice,
                gain=gain,
            )
        ]
    elif not step.is_losing_roll:
        parts = [said(who, "You rolled {dice}.", "{who} rolled {dice}.", dice=dice)]
        parts.append(tr("That ends the turn with nothing to gain."))
    elif total:
        parts = [
            said(
                who,
                "You rolled {dice} and lost {total}.",
                "{who} rolled {dice} and lost {total}.",
                dice=dice,
                total=total,
            )
        ]
    else:
        parts = [
            said(
                who,
                "You rolled {dice} and lost the turn.",
                "{who} rolled {dice} and lost the turn.",
                dice=dice,
            )
        ]
    if gain < 0 and step.after.scores[game.player] == 0:
        parts.append(tr("That wipes out all {lost} banked.", lost=-gain))
    elif gain < 0:
        parts.append(tr("That takes {lost} off the banked score.", lost=-gain))
    elif gain == 0 and total and step.outcome == WIPE:
        parts.append(tr("There was no banked score to lose."))
    return joined(*parts, *_other_scores(match, step))


def _other_scores(match: Match, step: Step) -> list[str]:
    parts = []
    for seat in range(len(match.seats)):
        who, gain = name(match.seats, seat), step.gain(seat)
        if seat != step.before.player and gain > 0:
            parts.append(said(who, "You gained {gain}.", "{who} gained {gain}.", gain=gain))
        elif seat != step.before.player and gain < 0:
            parts.append(said(who, "You lost {lost}.", "{who} lost {lost}.", lost=-gain))
    return parts
