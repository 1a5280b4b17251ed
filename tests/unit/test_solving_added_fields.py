"""A field that a fork adds to `Game` stops the solver only if the figures could be false."""

from dataclasses import field, make_dataclass, replace

import pytest

from pig_core import Game, game, init, last_turn, roll, rounds
from pig_core.solver import Unsolvable, solve, textbook
from solving import PLAIN


@pytest.fixture
def add_field(monkeypatch):
    """Edit the engine as a fork would: add `Game.extra`, and change what ending a turn does."""

    def add_field(first_value, after_a_turn):
        extra = "extra", object, field(default_factory=lambda: first_value)
        end_turn = game._end_turn
        monkeypatch.setattr(game, "Game", make_dataclass("G", [extra], bases=(Game,), frozen=True))
        monkeypatch.setattr(game, "_end_turn", lambda *given: after_a_turn(end_turn(*given)))

    return add_field


def count(game):
    return replace(game, extra=game.extra + 1)


def count_by_seat(game):
    counts = list(game.extra)
    counts[game.player] += 1
    return replace(game, extra=tuple(counts))


def bonus(game, points):
    return replace(game, scores=(game.scores[0] + points, game.scores[1]))


@pytest.mark.parametrize("ending", [None, rounds(2)])
@pytest.mark.parametrize(
    ("first_value", "after_a_turn"),
    [(0, count), ((0, 0), count_by_seat), ("a name", lambda game: game)],
    ids=["a count", "a count for each seat", "a constant"],
)
def test_a_field_with_no_effect_on_play_changes_no_figure(
    add_field, first_value, after_a_turn, ending
):
    variant = replace(PLAIN, sides=3, ending=ending)

    def chances_after_a_bust():
        return solve(variant, 8).chances(roll(roll(init(variant, 8), 1), 3))

    expected = chances_after_a_bust()
    add_field(first_value, after_a_turn)
    assert chances_after_a_bust() == expected


EFFECTS = {
    "very late": (0, lambda g: bonus(count(g), 1 if g.extra == 5000 else 0)),
    "as a test": (0, lambda g: bonus(count(g), 1 if g.extra % 2 else 0)),
    "as points": (0, lambda g: bonus(count(g), g.extra // 5000)),
    "as the target": (0, lambda g: replace(count(g), target=g.target + g.extra // 5000)),
    "as an index": (0, lambda g: bonus(count(g), (0, 1)[g.extra % 2])),
    "a flag": (False, lambda g: replace(bonus(g, g.extra is True), extra=g.scores[1] == 7)),
    "None": (0, lambda g: replace(bonus(g, g.extra is None), extra=g.scores[1] or None)),
    "a history": ((), lambda g: replace(bonus(g, len(g.extra) > 5000), extra=(*g.extra, 1))),
    "a list": ([], lambda g: g.extra.append(1) or bonus(g, len(g.extra) % 5000 == 0)),
}


@pytest.mark.parametrize("ending", [None, last_turn])
@pytest.mark.parametrize("name", EFFECTS)
def test_a_field_that_can_change_play_is_refused_by_name(add_field, name, ending):
    add_field(*EFFECTS[name])
    with pytest.raises(Unsolvable, match=r"Game\.extra"):
        solve(replace(PLAIN, ending=ending), 8)


def test_a_field_that_decides_who_has_won_is_refused(add_field, monkeypatch):
    add_field(0, count)
    winner = game._winner
    monkeypatch.setattr(game, "_winner", lambda g, seat: 1 if g.extra > 5000 else winner(g, seat))
    with pytest.raises(Unsolvable, match=r"Game\.extra"):
        solve(PLAIN, 8)


def test_a_count_gives_the_textbook_solver_no_more_states(add_field):
    expected = len(textbook.solve(init(PLAIN, 4)))
    add_field(0, count)
    assert len(textbook.solve(init(PLAIN, 4))) == expected
