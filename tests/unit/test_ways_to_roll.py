"""The engine, the check and the solver, for rule sets with many dice, a choice, or buttons."""

from dataclasses import replace
from random import Random

import pytest

from checking import checked, refusal
from cookbook import SHIPPED, cookbook
from pig_core import BUST, WIPE, add, end_turn, hold, init, last_turn, roll, rounds
from pig_core.check.games import try_strategy
from pig_core.dice import Die
from pig_core.game import position_in
from pig_core.moves import legal_moves
from pig_core.odds.alike import grouped_throws
from pig_core.odds.limits import NATIVE, TooLarge
from pig_core.players import STRATEGIES, move_of
from pig_core.rules import HOLD, Move, Roll, Variant
from pig_core.solver import solve
from pig_core.solver.solver import Solver
from solving import as_published, assert_exact, plain, starter_wins

RULES = SHIPPED | cookbook().variants
HOG, GAMBLER, GAMBLE = RULES["hog"], RULES["gambler"], "Double or nothing"


def test_the_engine_lists_the_moves():
    assert legal_moves(init(HOG)) == [Move(count) for count in range(1, 11)]
    assert legal_moves(init(GAMBLER)) == [Move(1), HOLD]
    assert legal_moves(roll(init(GAMBLER), 4)) == [Move(1), Move(1, GAMBLE), HOLD]
    assert legal_moves(roll(init(RULES["shrinking"]), 2, 1, 2, 2, 6)) == [Move(4), HOLD]


def test_hold_is_offered_after_a_roll_that_the_samples_missed():
    rare = Variant(lambda roll: add(99) if roll.faces == (6,) * 10 else BUST, "Rare", dice=10)
    assert HOLD not in legal_moves(init(rare))
    assert HOLD in legal_moves(roll(init(rare), *[6] * 10))


def test_five_dice_or_more_reach_the_rule_sorted():
    seen = []
    game = init(Variant(lambda roll: seen.append(roll) or add(1, memory=7), "Any", dice=[5, 4]))
    game = roll(roll(game, 6, 5, 4, 3, 2), 6, 5, 4, 3)
    assert (seen[1].previous, seen[1].faces) == ((2, 3, 4, 5, 6), (6, 5, 4, 3))
    assert (position_in(game).dice, position_in(game).memory) == ((4, 5), 7)


def test_only_the_dice_and_the_buttons_on_offer_can_be_played():
    game = roll(init(RULES["shrinking"]), 1, 2, 2, 2, 2)
    with pytest.raises(ValueError, match="rolls 4 of"):
        roll(game, 2, 2, 2, 2, 2)
    assert hold(game).dice_counts == (5,)
    with pytest.raises(ValueError, match="does not offer"):
        roll(init(GAMBLER), 4, button=GAMBLE)
    assert roll(roll(init(GAMBLER), 5), 4, button=GAMBLE).scores == (10, 0)


@pytest.mark.parametrize("die", [Die(6, None), Die(3, (3, 2, 1))])
@pytest.mark.parametrize("count", [1, 4, 5, 10])
def test_the_throws_account_for_every_way_that_the_dice_can_fall(die, count):
    throws = list(die.all_throws(count))
    assert len(throws) == die.number_of_throws(count)
    assert sum(map(die.ways_to_throw, throws)) == die.ways_in_all(count)
    assert die.throw(count, Random(1)) in throws


def caught_up(roll):
    if roll.score + sum(roll.faces) > roll.opponent_score and 1 not in roll.faces:
        return end_turn(min(roll.target, roll.score + max(roll.faces)))
    return add(roll.turn_total % roll.faces[0], must_roll=roll.rolls < roll.faces[-1])


@pytest.mark.parametrize(
    ("rule", "groups"),
    [
        (HOG.rule, 22),
        (caught_up, 126),
        (lambda roll: BUST if roll.faces == roll.previous else add(1), 252),
        (lambda roll: add(roll.faces[0] if type(roll.score) is int else 1), 252),
        (lambda roll: add(len(str(roll.score * roll.faces[0]))), 252),
    ],
)
def test_throws_are_grouped_only_if_they_are_alike_in_every_position(rule, groups):
    die, rng = Die(6, None), Random(0)
    grouped = list(grouped_throws(rule, die, 5))
    assert len(grouped) == groups
    for _ in range(20):
        numbers = {name: rng.randrange(30) for name in ("score", "opponent_score", "turn_total")}
        seen = Roll((), (1, 2, 3, 4, 5), rolls=rng.randrange(7), target=25, **numbers)
        difference = {}
        for faces, ways in [*grouped, *((f, -die.ways_to_throw(f)) for f in die.all_throws(5))]:
            outcome = rule(replace(seen, faces=faces))
            difference[outcome] = difference.get(outcome, 0) + ways
        assert not any(difference.values())


# From a separate value iteration. The last is from the source of Todd Neller's solver.
@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("hog", 0.530664925),
        ("one_or_two", 0.544552850),
        ("shrinking", 0.571201257),
        ("stop_or_go", 0.548838265),
        ("gambler", 0.540487312),
        ("great_rolled_ones", 0.449553413),
    ],
)
def test_the_page_finds_the_known_values(name, chance):
    assert as_published(RULES[name]).first_player_wins == pytest.approx(chance, abs=1e-7)


def test_the_page_solves_farkle():
    assert 0.5 < as_published(RULES["farkle"]).first_player_wins < 0.6


def test_best_play_in_hog_throws_the_published_numbers_of_dice():
    solver = Solver(HOG, 100)
    games = [replace(init(HOG), scores=scores) for scores in [(0, 0), (50, 0)]]
    assert [solver.solution().best_move(game) for game in games] == [Move(6), Move(4)]
    picture = solver.hold_map(None, 1)
    assert [picture.at[game.scores].dice for game in games] == [6, 4]


def loops(roll):
    """It can go back to an earlier total, force a roll, and change the choice of dice."""
    if roll.faces[0] == 1:
        return BUST
    if len(roll.faces) == 2 and roll.faces[1] == 1:
        return add(-1, dice=1)
    is_double = roll.faces == (2, 2)
    return add(len(roll.faces), must_roll=is_double, memory=int(roll.score > roll.opponent_score))


def rob(roll):
    if sum(roll.faces) % 2:
        return end_turn(roll.score + roll.turn_total, roll.opponent_score - 1 - roll.memory)
    return add(1, dice=(1, 2)) if roll.faces[0] == 2 and roll.turn_total < 2 else WIPE


def wiping_hog(roll):
    return WIPE if 1 in roll.faces else end_turn(roll.score + sum(roll.faces))


def chooser(position):
    if position.turn_total == 2 and position.score < position.opponent_score:
        return "Rob" if position.variant.id == "loops" else False
    if position.turn_total + position.memory > 2:
        return False
    behind = position.opponent_score - position.score
    return behind if behind in position.dice else position.dice[-1]


LOOPS = Variant(loops, "Loops", dice=(1, 2), sides=3, buttons={"Rob": rob})
SMALL_HOG = Variant(HOG.rule, "Small Hog", dice=(1, 2, 5), sides=2)
SMALL = {
    "loops": LOOPS,
    "hog": SMALL_HOG,
    "hog with a last turn": replace(SMALL_HOG, ending=last_turn),
    "hog for two rounds": replace(SMALL_HOG, ending=rounds(2)),
    "hog in which a pass would help": replace(SMALL_HOG, rule=wiping_hog, ending=rounds(2)),
}


@pytest.mark.parametrize("name", SMALL)
def test_chances_and_duels_agree_with_the_textbook(name):
    variant, cuts = SMALL[name], {"points": 24 if name == "loops" else 70}
    solver = Solver(variant, 4)
    assert_exact(solver.solution(), variant, 4, **cuts)
    for first in chooser, lambda position: position.turn_total < 2:
        expected = starter_wins(variant, 4, (first, chooser), **cuts)
        assert solver.duel(first, chooser)[0] == pytest.approx(expected, abs=1e-6)
    if name == "hog":  # where no two moves are equally good, so perfect play is one strategy
        best = solver.solution().best_move

        def perfect(position):
            return best(replace(init(variant, 4), scores=(position.score, *position.others))).dice

        expected = starter_wins(variant, 4, (perfect, chooser), **cuts)
        assert solver.duel(None, chooser)[0] == pytest.approx(expected, abs=1e-6)


def test_throws_that_are_too_many_still_play_and_are_refused_at_once():
    calls = []
    huge = Variant(lambda roll: calls.append(1) or plain(roll), "Huge", dice=10, sides=20)
    assert roll(init(huge), *[20] * 10).turn_total == 200
    with pytest.raises(TooLarge, match="20,030,010 ways"):
        solve(huge)
    assert len(calls) < 10


@pytest.mark.parametrize("name", ["hog", "stop_or_go", "one_or_two", "shrinking", "gambler"])
def test_pip_is_weaker_than_barley_who_is_weaker_than_duchess(name):
    solver = Solver(RULES[name], RULES[name].target, NATIVE)
    pip, barley = (sum(solver.duel(STRATEGIES[id], None)) / 2 for id in ("easy", "steady"))
    assert 0.05 < pip < barley - 0.05 < 0.45


@pytest.mark.parametrize(
    ("variant", "answer", "move"),
    [
        (HOG, True, Move(5)),
        (HOG, False, Move(5)),
        (HOG, 7, Move(7)),
        (RULES["one_or_two"], True, Move(1)),
        (RULES["one_or_two"], False, HOLD),
        (GAMBLER, GAMBLE, Move(1, GAMBLE)),
    ],
)
def test_what_a_strategys_answer_means(variant, answer, move):
    assert move_of(lambda position: answer, roll(init(variant), 3)) == move


TEXT = '''def extra(roll):
    """Extra."""
    {extra}
@variant("Mine", {options})
def mine(roll):
    """Mine."""
    if 1 in roll.faces:
        return BUST
    return {outcome}
@strategy
def player(position):
    if position.turn_total > 9:
        return {answer}
    return True
'''


def text(**parts):
    usual = {"extra": "return BUST", "options": 'dice=(1, 2), buttons={"Go": extra}'}
    return TEXT.format(**usual | {"outcome": "add(2)", "answer": "False"} | parts)


@pytest.mark.parametrize(
    ("parts", "line", "said"),
    [
        ({"options": "dice=11"}, 4, "from 1 to 10, not 11"),
        ({"options": "dice=range(11)"}, 4, "from 1 to 10, not 0"),
        ({"options": "dice=range(1, 10**12)"}, 4, "from 1 to 10, not 11"),
        ({"options": "dice=[]"}, 4, "at least one"),
        ({"outcome": "add(2, dice=len(roll.faces) - 1)"}, 9, "from 1 to 10, not 0"),
        ({"options": "dice=9", "outcome": "add(2, dice=len(roll.faces) + 1)"}, 9, "not 11"),
        ({"options": 'buttons={"Go": "extra"}'}, 4, "no function"),
        ({"options": 'buttons={"Go": BUST}'}, 4, "no function"),
        ({"options": "buttons=[extra]"}, 4, "labels and functions"),
        ({"options": 'buttons=dict.fromkeys("abcd", extra)'}, 4, "room for 3"),
        (
            {"options": "dice=range(1, 11)", "outcome": "end_turn(sum(roll.faces))"},
            4,
            "roll.score +",
        ),
        ({"extra": "return 5"}, 3, "must return add(points)"),
        ({"extra": "return add(roll.faces[1])"}, 3, "IndexError"),
        ({"answer": "position.dice == 2"}, 13, "write 2 in position.dice"),
        ({"answer": "position.dice > 1"}, 13, "max(position.dice)"),
        ({"answer": "3"}, 13, "which here is (1, 2)"),
        ({"answer": "'go'"}, 13, "a button's label: 'Go'"),
        ({"options": "", "answer": "3"}, 13, "whether 3 in position.dice"),
    ],
)
def test_a_mistake_is_named_with_its_line(parts, line, said):
    message = refusal(text(**parts))
    assert f"line {line}" in message
    assert said in message


@pytest.mark.parametrize(
    "parts",
    [
        {"answer": "'Go'"},
        {"options": "dice=10, sides=20"},
        {"options": "dice=2", "outcome": "add(9 if roll.faces == (6,) else 2, dice=1)"},
    ],
)
def test_these_are_no_mistakes(parts):
    assert checked(text(**parts)) == []


def test_a_strategy_that_was_written_for_a_few_dice_gets_only_a_warning():
    def wary(position):
        return position.turn_total < {1: 20, 2: 18}[position.variant.dice]

    (warning,) = try_strategy(wary, [RULES["classic"], HOG])
    assert warning.startswith("in Hog it fails on line")
    with pytest.raises(KeyError):
        try_strategy(wary, [HOG])
