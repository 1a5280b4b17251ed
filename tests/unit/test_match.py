from collections import Counter

import pytest

from pig_core import init
from pig_core.match import MAX_MOVES, Match, Seat, read_move
from pig_web.game.words.status import narrate
from saves import reopened, text_of

pytestmark = pytest.mark.usefixtures("sample_rules")


@pytest.mark.parametrize(
    ("name", "moves", "said"),
    [
        ("quick", "6 4", "Player 1 rolled a 4. Current: 10."),
        ("quick", "6 4 4 1", "Player 1 rolled a 1 and lost 14. Bo’s turn."),
        ("quick", "1", "Player 1 rolled a 1 and lost the turn. Bo’s turn."),
        ("quick", "h 5 h h 4 h", "Bo banked 4 and has 9. Player 1’s turn."),
        ("quick", "5 h", "Player 1 banked 5. Bo’s turn."),
        ("quick", "h", "Player 1 passed. Bo’s turn."),
        ("wild", "3", "Player 1 rolled a 3. That is worth 10. Current: 10."),
        ("wild", "4", "Player 1 rolled a 4. Current: 4. Must roll again!"),
        (
            "wild",
            "5 h h 6 2",
            "Player 1 rolled a 2 and lost 6. That wipes out all 5 banked. Bo’s turn.",
        ),
        (
            "wild",
            "5 h h 2",
            "Player 1 rolled a 2 and lost the turn. That wipes out all 5 banked. Bo’s turn.",
        ),
        ("wild", "5 h 3 3 h", "Bo wins, 20 to 5!"),
        ("crowd", "8,12,2,3", "Player 1 rolled 8, 12, 2 and 3. Current: 25."),
        ("mover", "t50", "The winning score is now 50."),
    ],
)
def test_the_status_line_explains_any_outcome(name, moves, said):
    match = Match(init(name), (Seat(), Seat("Bo")))
    steps = [match.play(read_move(move)) for move in moves.split()]
    assert " ".join(narrate(match, steps[-1])).strip() == said


def test_dice_are_fair_and_independent_of_the_roll_before():
    match = Match(init("quick"), seed=1)
    pairs = Counter((match.throw(), match.throw()) for _ in range(18_000))
    chi_square = sum((count - 500) ** 2 / 500 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_square < 66.6  # the 99.9th percentile, with 35 degrees of freedom


def test_a_marathon_forgets_old_moves_but_not_the_score():
    match = Match(init("classic", 1_000_000))
    for move in ["2", "h"] * MAX_MOVES:
        match.play(read_move(move))
    restored, _, moves_dropped = reopened(text_of(match))
    assert (restored.game.scores, moves_dropped) == ((MAX_MOVES, MAX_MOVES), False)
    assert len(restored.moves) == restored.forgotten == MAX_MOVES
