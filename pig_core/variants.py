"""The rule sets. To add one, copy a function and give it a new name.

A rule sees one roll:
    roll.faces        the dice, such as (4,) or (2, 6)
    roll.previous     this turn's previous roll, or None
    roll.turn_total   the points of this turn so far

and returns what happens:
    add(points)       add to the turn; add(points, must_roll=True) also forbids holding
    BUST              lose the turn's points, and the turn ends
    WIPE              lose the banked score too

No rule here calls another, so you can change or delete any of them.
"""

from pig_core.rules import BUST, WIPE, Outcome, Roll, add, variant

PRESELECTED = "quick"  # the rule set that a new player is offered first


@variant("Quick Pig", target=30)
def quick(roll: Roll) -> Outcome:
    """A 1 loses the turn's points and ends your turn. Any other face is added."""
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Classic Pig")
def classic(roll: Roll) -> Outcome:
    """A 1 loses the turn's points and ends your turn. Any other face is added."""
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Pig 2.0")
def two_sixes(roll: Roll) -> Outcome:
    """A 1 loses the turn's points. Two sixes in a row also wipe your score."""
    if roll.faces == roll.previous == (6,):
        return WIPE
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Pig 3.0", movable_target=True)
def moving_target(roll: Roll) -> Outcome:
    """A 1 loses the turn's points. You may change the winning score at any time."""
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Pig 4.0", dice=2)
def two_dice(roll: Roll) -> Outcome:
    """Two dice. A 1 on either loses the turn's points. Anything else adds its sum."""
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Snake Eyes", dice=2)
def snake_eyes(roll: Roll) -> Outcome:
    """Two dice. One 1 loses the turn's points. Two 1s also wipe your score."""
    if roll.faces == (1, 1):
        return WIPE
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Big Pig", dice=2)
def big_pig(roll: Roll) -> Outcome:
    """Two dice. One 1 loses the turn's points. Two 1s add 25; other doubles count twice."""
    first, second = roll.faces
    if first == second:
        return add(25 if first == 1 else 2 * (first + second))
    if 1 in roll.faces:
        return BUST
    return add(first + second)


@variant("Hot Doubles", dice=2)
def hot_doubles(roll: Roll) -> Outcome:
    """Two dice. One 1 loses the turn, two wipe your score. Other doubles must roll again."""
    first, second = roll.faces
    if first == second == 1:
        return WIPE
    if 1 in roll.faces:
        return BUST
    return add(first + second, must_roll=first == second)
