"""The rule sets. To add one, copy a function and give it a new name.

A rule sees one roll:
    roll.faces        the dice, such as (4,) or (2, 6)
    roll.previous     this turn's previous roll, or None
    roll.turn_total   the points of this turn so far
    roll.score        the banked score; there are also roll.opponent_score and roll.target

and returns what happens:
    add(points)       add to the turn; add(points, must_roll=True) also forbids holding
    add(5, dice=3)    add to the turn, and throw three dice next
    BUST              lose the turn's points, and the turn ends
    WIPE              lose the banked score too
    end_turn(a, b)    end the turn with these banked scores, yours and the opponent's

add and end_turn take say="...", for the page to announce. end_turn(say="...") is then a BUST.
@variant can also change what HOLD does, with on_hold=, and how the game ends, with ending=.
docs/cookbook.md shows both, and also counting rolls, a memory, loaded or labelled dice, a choice of
how many dice to throw, and buttons of your own.
No rule here calls another, so you can change any of them.
"""

# ruff: noqa: F401, I001
from __future__ import annotations

from pig_core import BUST, WIPE, Board, Outcome, Position, Roll, add, end_turn, variant
from pig_core import equal_turns, last_turn, rounds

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
        return end_turn(0, say="Two sixes!")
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
        return end_turn(0, say="Snake eyes!")
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Big Pig", dice=2)
def big_pig(roll: Roll) -> Outcome:
    """Two dice. One 1 loses the turn's points. Two 1s add 25; other doubles count twice."""
    first, second = roll.faces
    if first == second == 1:
        return add(25, say="Big pig!")
    if first == second:
        return add(2 * (first + second), say="Doubles!")
    if 1 in roll.faces:
        return BUST
    return add(first + second)


@variant("Hot Doubles", dice=2)
def hot_doubles(roll: Roll) -> Outcome:
    """Two dice. One 1 loses the turn, two wipe your score. Other doubles must roll again."""
    first, second = roll.faces
    if first == second == 1:
        return end_turn(0, say="Snake eyes!")
    if 1 in roll.faces:
        return BUST
    if first == second:
        return add(first + second, must_roll=True, say="Doubles!")
    return add(first + second)


@variant("Highway Pig", dice=2, target=50)
def highway_pig(roll: Roll) -> Outcome:
    """Two dice. A 1 loses the turn's points. Doubles bank them, and rob your best-placed rival of
    the dice's sum."""
    first, second = roll.faces
    if 1 in roll.faces:
        return BUST
    if first == second:
        loot = min(first + second, roll.opponent_score)
        mine, theirs = roll.score + roll.turn_total + loot, roll.opponent_score - loot
        return end_turn(mine, theirs, say="Hands up!")
    return add(first + second)


@variant(
    "Truffle Hunt",
    sides=5,
    target=50,
    labels=("🐺", "🍂", "🌰", "🍄", "💎"),
    weights=(2, 2, 4, 3, 1),
)
def truffle_hunt(roll: Roll) -> Outcome:
    """🐺 takes the turn's points. 🌰 is 3, 🍄 is 5 and the rare 💎 is 15. On 🍂, dig again."""
    (find,) = roll.faces
    if find == 1:
        return end_turn(say="A wolf!")
    if find == 2:
        return add(0, must_roll=True)
    if find == 5:
        return add(15, say="Treasure!")
    return add(3 if find == 3 else 5)


@variant("Hot Streak", target=60)
def hot_streak(roll: Roll) -> Outcome:
    """A 1 loses the turn's points. High rolls (4 to 6) in a row count double, then triple."""
    (face,) = roll.faces
    if face == 1:
        return BUST
    if face < 4:
        return add(face)
    if roll.memory == 0:
        return add(face, memory=1)
    if roll.memory == 1:
        return add(2 * face, memory=2, say="Double!")
    return add(3 * face, memory=2, say="Triple!")


@variant("Last Word", ending=last_turn)
def last_word(roll: Roll) -> Outcome:
    """A 1 loses the turn's points."""
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Skunk", dice=2, ending=rounds(5))
def skunk(roll: Roll) -> Outcome:
    """Two dice. One 1 loses the turn's points. Two 1s also wipe your score."""
    if roll.faces == (1, 1):
        return end_turn(0, say="Snake eyes!")
    if 1 in roll.faces:
        return BUST
    return add(sum(roll.faces))


@variant("Hog", dice=range(1, 11))
def hog(roll: Roll) -> Outcome:
    """Choose up to ten dice, and roll just once. Their sum is banked, unless any of them is a 1."""
    if 1 in roll.faces:
        return BUST
    return end_turn(roll.score + sum(roll.faces))


@variant("Stop or Go", dice=10, sides=3, weights=(3, 2, 1), labels=("✅", "⚠️", "🛑"))
def stop_or_go(roll: Roll) -> Outcome:
    """Ten dice. Each ✅ is a point and is set aside, until all ten come back. A 🛑 with no ✅ loses
    the turn's points."""
    go, stop = roll.faces.count(1), roll.faces.count(3)
    if stop and not go:
        return BUST
    if go == len(roll.faces):
        return add(go, dice=10, say="All ten again!")
    return add(go, dice=len(roll.faces) - go)


# Put your own rule sets below this note. Updates to the game stay above it, so the two never clash.
# To offer only some rule sets, list them there too, as in: OFFERED = ["family", "classic"]
