"""The computer's players. To add one, copy a function and give it a new name.

Keep them in order, the weakest first: whoever beats one is offered the next.

A strategy sees a position:
    position.score, position.opponent_score    the banked scores
    position.turn_total                        the points of this turn so far
    position.target                            the winning score
    position.previous                          this turn's last roll, or None
    position.rolls                             how many rolls this turn has had
    position.others, position.round            all the other scores; the round, from 1
    position.dice                              the numbers of dice that it may throw, such as (1, 2)
    position.memory                            what the last roll passed to `add`
    position.variant                           the rule set: .id, .dice, .sides

and returns True to roll or False to hold. Where the rules give a choice, it may return a number of
dice, or a button's label; True then throws the middle number. It is not asked when it has only one
move, or when holding would win. The perfect player is not here, since the solver works it out.

A strategy may `import random`. It then plays, but `pig-game duel` has no exact figure for it.
"""

from __future__ import annotations

from pig_core import Position, strategy

NAMES = {"easy": "Pip", "steady": "Barley", "perfect": "Duchess"}  # any other is "Computer"


@strategy
def easy(position: Position) -> bool | int:
    """Timid: holds as soon as it has 8. If it may choose, it throws three dice."""
    if position.turn_total >= 8:
        return False
    if 3 in position.dice:
        return 3
    return True


@strategy
def steady(position: Position) -> bool:
    """Rolls until it has 20, then holds. With dice set aside, it holds at 15."""
    if max(position.dice) < position.variant.dice:
        return position.turn_total < 15
    return position.turn_total < 20


# Put your own players below this note. Updates to the game stay above it, so the two never clash.
