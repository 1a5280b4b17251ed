"""The status line. It tells what happened from the states before and after, and knows no rule."""

from pig_core.endings import rounds_of
from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.match import Hold, Match, NewTarget, Step, Throw
from pig_core.players import PERFECT
from pig_core.rules import MAX_TARGET, WIPE
from pig_core.target import Parsed, Typed
from pig_web.challenge import words as links
from pig_web.game.words import alone, common, endings
from pig_web.game.words.common import isolated, name
from pig_web.language import joined, said, thousands, tr


def opening(match: Match, typed: Parsed | None = None) -> str:
    """`typed` is the prompt's answer, if it was asked."""
    game = match.game
    typed = typed if has_target(game.variant) else None
    parts = [how_it_reads(typed) if typed else "", endings.winning_score(game)]
    if match.is_alone and has_target(game.variant):
        parts[1] = tr("Reach {target} in the fewest turns.", target=game.target)
    if typed and typed.target is None:
        parts.append(tr("That is the default."))
    if not (match.is_alone or rounds_of(game.variant.ending)):  # the first round is announced below
        parts.append(endings.how_it_ends(game.variant))
    if len(match.seats) > 2 and any(seat.player == PERFECT for seat in match.seats):
        parts.append(
            tr("The strongest computer plays against its leading rival, which is approximate.")
        )
    if match.to_beat:
        parts.append(links.to_beat(match.to_beat, match.is_alone, game.variant))
    return joined(*parts, endings.news(match), whose_turn(match))


def too_short(match: Match, shown: str) -> str:
    """Say why Play the computer has not started the rule set whose title the prompt showed."""
    return tr(
        "This is {title}, as {shown} is too short for holding to matter.",
        title=tr(match.game.variant.title),
        shown=shown,
    )


def how_it_reads(typed: Parsed) -> str:
    """Empty if a typed winning score needs no explaining."""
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


def whose_turn(match: Match) -> str:
    if match.is_for_a_class:
        return (
            ""
            if match.game.previous
            else tr("Everyone stands, until they sit down to bank the pot.")
        )
    if match.is_alone:
        return "" if rounds_of(match.game.variant.ending) else f"{alone.turn(match)}."
    who = name(match.seats, match.game.player)
    return endings.last_turn_of(match) or said(who, "Your turn.", "{who}’s turn.")


def position(match: Match) -> str:
    game = match.game
    if game.winner is not None:
        return _win(match, game.winner)
    parts = [
        "" if match.is_alone else common.scores(game.scores) + ".",
        endings.news(match),
        whose_turn(match),
    ]
    if game.turn_total:
        parts.append(alone.pot(game.turn_total) if match.is_for_a_class else _current(game))
    return joined(*parts)


def own_words(step: Step) -> str:
    """What the rule set has to say of this move."""
    outcome = step.outcome
    return isolated(tr(outcome.say).strip()) if outcome else ""


def narrate(match: Match, step: Step) -> str:
    if isinstance(step.move, NewTarget):
        return tr("The winning score is now {target}.", target=step.after.target)
    who, winner = name(match.seats, step.before.player), step.after.winner
    for_a_class = alone.for_a_class(step) if match.is_for_a_class else ""
    if not step.ends_turn and isinstance(step.move, Throw):
        return for_a_class or _roll(who, step, step.move)
    if winner is None and match.is_for_a_class:
        then = tr("Round {number} is next, for everyone.", number=match.game.round)
    elif winner is None:
        then = joined(endings.news(match, step.before), whose_turn(match))
    else:
        then = _win(match, winner)
    if for_a_class:
        return joined(for_a_class, then)
    if isinstance(step.move, Hold):
        if winner == step.before.player and not _other_scores(match, step):
            return then
        return joined(_held(who, step, then), *_other_scores(match, step), then)
    return joined(_last_roll(match, step, step.move), then)


def _current(game: Game) -> str:
    return tr("Current: {total}.", total=game.turn_total)


def _win(match: Match, winner: int) -> str:
    if match.is_alone:
        return (
            tr("That was the last round. Add up your scores!")
            if match.is_for_a_class
            else alone.result(match)
        )
    who, (score, best_other) = name(match.seats, winner), match.margin
    if score <= best_other:  # one roll took both to the winning score
        return said(who, "You win with {score}!", "{who} wins with {score}!", score=score)
    scores = common.scores(match.margin)
    return said(who, "You win, {scores}!", "{who} wins, {scores}!", scores=scores)


def _held(who: str, step: Step, then: str) -> str:
    """`then` is what will be said next, which need not be said twice."""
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
    """A roll after which the turn goes on."""
    variant, after = step.before.variant, step.after
    dice, added = common.dice(variant, move.faces), after.turn_total - step.before.turn_total
    parts = [said(who, "You rolled {dice}.", "{who} rolled {dice}.", dice=dice)]
    if added < 0:
        parts.append(tr("That costs {points}.", points=-added))
    elif added == 0:
        parts.append(tr("That is worth nothing."))
    elif added != sum(move.faces) or variant.labels:
        parts.append(tr("That is worth {points}.", points=added))
    return joined(*parts, _current(after), tr("Must roll again!") if after.must_roll else "")


def _last_roll(match: Match, step: Step, move: Throw) -> str:
    """A roll that ended the turn, and what it did to everyone's score."""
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
