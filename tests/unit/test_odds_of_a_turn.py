"""The odds of a turn agree with published figures and with real turns."""

from random import Random
from unittest.mock import patch

import pytest

from cookbook import cookbook
from pig_core import BUST, VARIANTS, add, init, rounds
from pig_core.odds.limits import IN_PAGE
from pig_core.odds.one_turn import OneTurn, mean
from pig_core.rules import Variant
from pig_core.solver import solve
from pig_web.odds.sheet import OddsSheet
from solving import duel
from stand_ins import Tab

CLASSIC = Variant(lambda roll: BUST if 1 in roll.faces else add(sum(roll.faces)), "Classic")


@pytest.fixture(autouse=True)
def own_rule_sets():
    with patch.dict(VARIANTS):
        yield


class Sheet:
    def __init__(self, variant, has_a_worker=True):
        VARIANTS[variant.id] = variant
        self.tab = Tab()
        self.tab.device.has_a_worker = has_a_worker
        self.flow = OddsSheet(self, self.tab.page, init(variant))
        self.choose("20")

    def choose(self, typed):
        self.flow.choose(typed)
        self.tab.wait()
        return self

    def explain(self, note, why, can_show):
        self.note, self.why, self.can_show = note, why, can_show

    def draw_chances(self, chart, played):
        self.chances, self.played = chart, played

    def draw_means(self, chart):
        self.means = chart


def test_holding_at_20_has_the_published_chances_and_mean():
    # Todd Neller's Nifty Assignment on Pig, 2010, and Mathematics Stack Exchange, question 827404.
    published = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    turn = OneTurn(CLASSIC, 100, IN_PAGE)
    chances = turn.chances(20)
    assert chances == pytest.approx(
        dict(zip([0, *range(20, 26)], published, strict=True)), abs=1e-6
    )
    assert [mean(chances), mean(turn.chances(21))] == pytest.approx([8.141794894] * 2)


@pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), *cookbook().variants.values()], ids=lambda v: v.id
)
def test_real_turns_agree_with_the_exact_chances(variant):
    turn, dice, count = OneTurn(variant, variant.target, IN_PAGE), Random(1), 600
    chances = turn.chances(12)
    assert sum(chances.values()) == pytest.approx(1)
    scores = [turn.play(12, dice) for _ in range(count)]
    assert set(scores) <= set(chances)
    for score, chance in chances.items():
        spread = (count * chance * (1 - chance)) ** 0.5
        assert abs(scores.count(score) - count * chance) < 4 * spread + 2


def test_the_sheet_shows_the_peak_and_lays_real_turns_over_the_bars():
    sheet = Sheet(CLASSIC)
    assert sheet.chances.summary.startswith("Holding at 20 scores 8.14 on average")
    assert sheet.means.summary == "From 1 to 50, the mean is highest at 20 and 21: 8.14."
    assert "depends on the scores" not in sheet.note
    sheet.flow.play(10)
    sheet.flow.play(1000)
    sheet.tab.wait()
    assert sum(int(row[2]) for row in sheet.chances.rows[1:]) == 1010
    assert [bar.real is None for bar in sheet.choose("25").chances.bars] == [True] * 7
    assert "Choose a whole number" in sheet.choose("0").chances.summary


def test_what_it_says_of_the_classic_game_is_true():
    def hold_at_25(position):
        return position.turn_total < 25

    def hold_at_20(position):
        return position.turn_total < 20

    best = solve(CLASSIC)
    late, early = (sum(duel(each, None, CLASSIC, 100)) for each in (hold_at_25, hold_at_20))
    assert late > early
    assert best.threshold(init(CLASSIC)) == 21
    assert "puts 25 above 20" in Sheet(CLASSIC).why


def test_it_says_which_scores_it_assumes_and_finds_a_peak_that_is_far_out():
    def rich(roll):
        return BUST if 1 in roll.faces else add(10 * roll.faces[0] + roll.score)

    sheet = Sheet(Variant(rich, "Rich", target=1000))
    assert "Here both are 0, in a game to 1000." in sheet.note
    assert "81.42" in sheet.means.summary
    assert "25" not in sheet.why


def doubling_pot(roll):
    first, second = roll.faces
    if roll.rolls < 3:
        return add(70 if first + second == 7 else first + second, must_roll=roll.rolls < 2)
    if first + second == 7:
        return BUST
    return add(roll.turn_total if first == second else first + second)


@pytest.mark.parametrize(
    "variant",
    [
        Variant(doubling_pot, "Doubling Pot", 2, ending=rounds(10)),
        cookbook().variants["three_rolls"],
        Variant(lambda roll: add(3), "Never busts"),
    ],
    ids=["rising", "level", "endless"],
)
def test_the_edge_of_the_chart_is_never_called_its_peak(variant):
    chart = Sheet(variant).means
    assert f"a number above {chart.bars[-1].label} may do better" in chart.summary
    assert not any(bar.is_peak for bar in chart.bars)


def test_a_gap_in_the_axis_is_marked_and_an_even_step_is_not():
    def after_gaps(points):
        rule = Variant(lambda roll: BUST if roll.faces == (1,) else add(points[roll.faces[0]]), "A")
        return [bar.label for bar in Sheet(rule).chances.bars if bar.follows_a_gap]

    assert after_gaps([0, 0, 20, 21, 22, 70, 71]) == [20, 70]
    assert after_gaps([0, 0, 20, 25, 30, 35, 40]) == [20]


@pytest.mark.parametrize(
    ("variant", "why"),
    [
        (Variant(lambda roll: add(0), "Stuck"), "for ever"),
        (Variant(lambda roll: add(1 + 0 // (roll.turn_total - 9)), "Broken"), "ZeroDivision"),
        (Variant(lambda r: add(sum(r.faces) + (r.faces == r.previous)), "Big", 4, 20), "fewer"),
    ],
)
def test_where_it_cannot_be_worked_out_it_says_why(variant, why):
    sheet = Sheet(variant)
    assert why in sheet.note, sheet.note
    assert not sheet.can_show


def test_without_the_worker_it_says_what_the_table_would():
    sheet = Sheet(CLASSIC, has_a_worker=False)
    notice = sheet.tab.start(40, CLASSIC.id, opponent="perfect").wait().notices["unsolved"]
    assert not sheet.can_show
    assert sheet.note != ""
    assert sheet.note in notice.text
