"""The figures in what the coach and the status line say agree with the engine, in seeded games."""

import random
import re

import pytest

from pig_core import VARIANTS, hold, roll
from pig_core.moves import has_holds, may_hold, sensible_moves
from pig_web.game.words.labels import last_turn
from stand_ins import Device, Tab, numbers_in

GAMES = 3  # for each rule set
PART = re.compile(
    r"(adds|loses|losing|swing of|banks|ends the turn) ?([+−]?[\d.]*)"
    r"[^(]*\(([\d.]+)(?: in (\d+)|%)\)"
)


def advised_moves(name, seats, device):
    """Yields the tab before each move. The players mostly take the coach's advice."""
    for seed in range(GAMES):
        tab, whim = Tab(device, seed=seed), random.Random(seed)
        tab.start(variant=name, players=["human"] * seats)
        if tab.advice is None:
            tab.coach.toggle()
        tab.wait(600)
        while tab.game.winner is None and len(tab.match.moves) < 400:
            yield tab
            holds = tab.advice.better == "hold" if seats == 2 else tab.game.turn_total > 15
            rolls = (not holds) != (whim.random() < 0.15)
            tab.play("r" if rolls or not may_hold(tab.game) else "h")
        tab.close()


def throws_in(game):
    """List each throw of the dice that are in hand, with its chance."""
    die, (count,) = game.variant.die, game.dice_counts
    return [(f, die.ways_to_throw(f) / die.ways_in_all(count)) for f in die.all_throws(count)]


def average_swing(game):
    def lead(state):
        mine = state.scores[game.player]
        return mine + state.turn_total - (sum(state.scores) - mine)

    return sum(chance * (lead(roll(game, *f)) - lead(game)) for f, chance in throws_in(game))


def best_points(game, highest, known):
    """The mean lead that the rest of this turn adds, if it is played for that alone."""

    def lead(state):
        return 2 * state.scores[game.player] - sum(state.scores)

    previous = game.previous if game.variant.dice < 5 else None  # which would be too many
    key = game.turn_total, previous, game.memory, game.must_roll, game.next_dice
    if key not in known:
        known[key] = game.turn_total  # which serves where a roll leads back here
        rolling = 0.0
        for faces, chance in throws_in(game) if game.turn_total < highest else []:
            after = roll(game, *faces)
            worth = (
                best_points(after, highest, known) if after.previous else lead(after) - lead(game)
            )
            rolling += worth * chance
        may_hold = not game.must_roll or game.turn_total >= highest
        known[key] = max(rolling, game.turn_total) if may_hold else rolling
    return known[key]


def check_the_reason(game, advice):
    """Read the figures back out of the sentences, and check each."""
    if numbers_in(advice.why):
        assert advice.why.startswith("A roll ")
    for left in re.findall(r"only (\d+) (?:to go|away)", advice.why):
        assert int(left) == game.target - game.scores[game.player] - game.turn_total
        assert int(left) <= game.target / 3
    found = re.search(r"On balance it (gains|loses) (\d+\.\d) points\.( But)?", advice.why)
    if not found:
        return
    balance = float(found[2]) if found[1] == "gains" else -float(found[2])
    assert balance == pytest.approx(average_swing(game), abs=0.051)
    multiplied = 0.0
    for verb, size, ways, in_all in PART.findall(advice.why):
        points = float(size.replace("−", "-") or 0)
        multiplied += (
            (-points if verb.startswith("los") else points) * float(ways) / int(in_all or 100)
        )
    assert multiplied == pytest.approx(balance, abs=0.101)
    assert bool(found[3]) == ((balance > 0) != (advice.better == "roll"))
    if "later rolls make up" in advice.why:
        assert best_points(game, game.turn_total + 60, {}) > game.turn_total
    lead = game.scores[game.player] - max(game.others)
    for gap, side in re.findall(r"being (\d+) (behind|ahead)", advice.why):
        assert lead == (int(gap) if side == "ahead" else -int(gap))


@pytest.mark.parametrize("name", [id for id in VARIANTS if has_holds(VARIANTS[id])])
def test_the_coachs_reason_adds_up_and_its_number_lasts_the_turn(name):
    promised, balances = None, 0
    for tab in advised_moves(name, 2, Device()):
        game, advice = tab.game, tab.advice
        check_the_reason(game, advice)
        balances += "On balance it gains" in advice.why
        if not game.previous:
            promised = None
        for number in map(int, re.findall(r"holds at (\d+)", advice.why)):
            assert promised in (None, number)
            promised = number
        if promised and advice.better and not game.must_roll and hold(game).winner is None:
            assert (advice.better == "hold") == (game.turn_total >= promised), game
    assert balances > GAMES or VARIANTS[name].on_hold  # for which no balance is given


@pytest.mark.parametrize(("name", "seats"), [("quick", 3), ("skunk", 6)])
def test_with_more_seats_no_chance_is_shown(name, seats):
    for tab in advised_moves(name, seats, Device()):
        has_a_choice = len(sensible_moves(tab.game)) > 1
        assert tab.advice.better == ""
        assert bool(numbers_in(tab.advice.why)) == has_a_choice
        assert not re.search("%|[Pp]erfect", str(tab.advice))
        last = tab
    report = last.open_review()
    assert "%" not in str([report.chart, report.choices, report.turns, report.causes])


@pytest.mark.parametrize("name", VARIANTS)
def test_the_status_line_and_the_panel_tell_what_changed(name):
    tab, whim = Tab(seed=1).start(variant=name, players=["human"] * 3), random.Random(1)
    for _ in range(600):
        if tab.game.winner is not None:
            tab.flow.rematch()
        before = tab.game
        after = tab.play("r" if whim.random() < 0.8 or not may_hold(before) else "h")
        if after.previous or after.winner is not None:
            continue
        gain, total = after.scores[before.player] - before.scores[before.player], before.turn_total
        others = [abs(after.scores[n] - before.scores[n]) for n in before.other_seats]
        true = {total, abs(gain), total - gain, after.scores[before.player], *others}
        note = last_turn(tab.match.end_of_latest_turn(before.player), before.player)
        said = f"{tab.status} {note}"
        assert set(map(int, re.findall(r"(?:[Ll]ost|[Bb]anked|took|all) (\d+)", said))) <= true
        assert bool(re.search(r"and lost|Lost", said)) <= (gain < total or not total)
