"""The status line tells what any move did, and how the game goes on."""

from dataclasses import replace

import pytest

from pig_core import WIPE, Game, add, end_turn, equal_turns, init, last_turn, rounds
from pig_core.match import Match, Seat, read_move
from pig_core.rules import Variant
from pig_web.game.words.status import narrate
from solving import plain


def to_10(seats=2, **options):
    return init(Variant(plain, "Any", **options), 10, seats)


def wild(roll):
    return {2: WIPE, 3: add(10), 4: add(4, must_roll=True)}.get(roll.faces[0]) or plain(roll)


def bump(position):
    total = position.score + position.turn_total
    return end_turn(total, others=[0 if other == total else other for other in position.others])


def next_roll_gives(outcome):
    """Al has 10 and a turn total of 7, Bo has 8 and Cy has 20, in a game to 30."""
    return Game(Variant(lambda roll: outcome, "Any"), 30, (10, 8, 20), 0, 7, (3,), rolls=2)


WILD = init(Variant(wild, "Wild"), 20)
BO_STARTS = replace(to_10(ending=equal_turns), player=1, first=1)

# The game, its moves (h holds), and what is said of the last one.
# These sentences share their parts, so one test has them all.
USUAL = [
    (to_10(), "6 4", "Al rolled a 4. Current: 10."),
    (to_10(), "6 4 4 1", "Al rolled a 1 and lost 14. Bo’s turn."),
    (to_10(), "1", "Al rolled a 1 and lost the turn. Bo’s turn."),
    (to_10(), "h 5 h h 4 h", "Bo banked 4 and has 9. Al’s turn."),
    (to_10(), "5 h", "Al banked 5. Bo’s turn."),
    (to_10(), "h", "Al passed. Bo’s turn."),
    (to_10(dice=4, sides=12), "8,12,2,3", "Al rolled 8, 12, 2 and 3. Current: 25."),
    (to_10(movable_target=True), "t50", "The winning score is now 50."),
]
HOUSE_RULES = [
    (WILD, "3", "Al rolled a 3. That is worth 10. Current: 10."),
    (WILD, "4", "Al rolled a 4. Current: 4. Must roll again!"),
    (WILD, "5 h h 6 2", "Al rolled a 2 and lost 6. That wipes out all 5 banked. Bo’s turn."),
    (WILD, "5 h h 2", "Al rolled a 2 and lost the turn. That wipes out all 5 banked. Bo’s turn."),
    (WILD, "5 h 3 3 h", "Bo wins, 20 to 5!"),
    (to_10(3, on_hold=bump), "5 h 4 h 5 h", "Cy banked 5. Al lost 5. Al’s turn."),
]
OUTCOMES = [
    (next_roll_gives(outcome), "2", f"Al rolled a 2{rest}")
    for outcome, rest in [
        (add(0), ". That is worth nothing. Current: 7."),
        (add(-9), ". That costs 7. Current: 0."),
        (end_turn(19), " and banked 9. Bo’s turn."),
        (end_turn(21, 16), " and banked 11. Cy lost 4. Bo’s turn."),
        (end_turn(20, 10), " and banked 10. Cy lost 10. Bo’s turn."),
        (end_turn(None, 27), " and lost 7. Cy gained 7. Bo’s turn."),
        (end_turn(6, 15), " and lost 7. That takes 4 off the banked score. Cy lost 5. Bo’s turn."),
        (end_turn(30, 31), " and banked 20. Cy gained 11. Al wins with 30!"),
        (end_turn(None, 30), " and lost 7. Cy gained 10. Cy wins, 30 to 10!"),
    ]
] + [(next_roll_gives(end_turn()), "3", "Al rolled a 3 again and lost 7. Bo’s turn.")]
ENDINGS = [
    (
        to_10(3, ending=last_turn),
        "6 6 h",
        "Al banked 12. Al has 12. Everyone else has one last turn. Bo’s last turn: 12 to beat.",
    ),
    (to_10(ending=last_turn), "6 6 h 1", "Bo rolled a 1 and lost the turn. Al wins, 12 to 0!"),
    (to_10(ending=last_turn), "6 6 h 6 6 2 h", "Bo wins, 14 to 12!"),
    (
        to_10(3, ending=equal_turns),
        "h 6 6 h",
        "Bo banked 12. This round is the last. Cy’s last turn: 12 to beat.",
    ),
    (to_10(ending=equal_turns), "h 6 6 h", "Bo wins, 12 to 0!"),
    (BO_STARTS, "6 6 h", "Bo banked 12. This round is the last. Al’s last turn: 12 to beat."),
    (to_10(ending=rounds(3)), "5 h h", "Bo passed. Round 2 of 3. Al’s turn."),
]
TIES = [
    (
        to_10(ending=rounds(1)),
        "5 h 5 h",
        "Bo banked 5. Extra round, as the lead was shared."
        " Al’s last turn, unless the lead stays shared: 5 to beat.",
    ),
    (
        to_10(3, ending=last_turn),
        "6 5 h h 6 5 h",
        "Cy banked 11. Al’s last turn, unless the lead stays shared: 11 to beat.",
    ),
    (
        to_10(3, ending=last_turn),
        "6 5 h h 6 5 h 2 h",
        "Al banked 2 and has 13. Bo’s extra turn, after the tie: 13 to beat.",
    ),
    (
        to_10(ending=equal_turns),
        "6 5 h 6 5 h",
        "Bo banked 11. The lead is shared, so play goes on."
        " Al’s last turn, unless the lead stays shared: 11 to beat.",
    ),
]


@pytest.mark.parametrize(("game", "moves", "said"), USUAL + HOUSE_RULES + OUTCOMES + ENDINGS + TIES)
def test_what_is_said_of_a_move(game, moves, said):
    match = Match(game, tuple(map(Seat, ["Al", "Bo", "Cy"][: len(game.scores)])))
    steps = [match.play(read_move(move)) for move in moves.split()]
    assert " ".join(narrate(match, steps[-1])).strip() == said


@pytest.mark.parametrize(("moves", "said"), [("h h", "Your turn."), ("6 5 h", "You win, 11")])
def test_the_only_person_is_spoken_to(moves, said):
    match = Match(to_10(), (Seat(), Seat("", "easy")))
    steps = [match.play(read_move(move)) for move in moves.split()]
    assert narrate(match, steps[-1])[1].startswith(said)
