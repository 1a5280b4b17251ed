"""A rule set's own hold and ending work at the table, and the check finds their mistakes."""

import pytest

from checking import checked
from pig_core import BUST, VARIANTS, add, end_turn, init, last_turn
from pig_core.match import Match, Seat, read_move
from pig_core.require import RuleError
from pig_core.rules import Variant
from pig_web.game.words import endings, labels
from stand_ins import Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def plain(roll):
    return BUST if 1 in roll.faces else add(sum(roll.faces))


def bump(position):
    total = position.score + position.turn_total
    return end_turn(total, others=[0 if other == total else other for other in position.others])


def played(moves, seats=2, **options):
    names = tuple(map(Seat, ["Al", "Bo", "Cy"][:seats]))
    match = Match(init(Variant(plain, "Any", **options), 10, seats), names)
    for move in moves.split():
        match.play(read_move(move))
    return match


@pytest.mark.parametrize(
    ("options", "moves", "label"),
    [
        ({"ending": last_turn}, "6 6", "bank 12"),
        ({"ending": last_turn}, "6 6 h 5", "and lose"),
        ({"ending": last_turn}, "6 6 h 6 6 2", "and win!"),
        ({"on_hold": lambda p: end_turn(p.score + p.turn_total // 2)}, "6 6", "bank 6"),
    ],
)
def test_hold_says_what_it_would_do(options, moves, label):
    assert labels.what_holding_does(played(moves, **options)) == label


def test_a_pass_does_not_call_the_hold():
    assert played("h", on_hold=lambda position: end_turn(9)).game.scores == (0, 0)


def test_an_ending_of_ones_own_tells_the_players():
    def early(board):
        """It ends after three turns."""
        return board.round == 2 and board.next == 1

    match = played("5 h h", ending=early)
    assert "It ends after three turns. The highest score wins." in endings.rules(match.game)
    assert endings.last_turn_of(match).endswith("this is Al’s last turn: 5 ahead.")


@pytest.mark.parametrize("computer", ["easy", "steady", "perfect"])
@pytest.mark.parametrize("seats", [2, 3])
def test_no_computer_holds_into_a_certain_loss(computer, seats):
    players = ["human", *[computer] * (seats - 1)]
    tab = Tab(seed=seed_for(6, 6, 6, 6, 6, 6)).start(10, "final_say", players=players)
    tab.play("rrrrh")
    holds = [step for step in tab.wait().match.steps() if not step.after.dice]
    assert tab.game.winner is not None
    assert all(step.after.scores[step.before.player] == max(step.after.scores) for step in holds)


def test_a_game_of_rounds_takes_no_target_and_its_result_survives_a_reload_and_a_rematch():
    tab = Tab(seed=seed_for(5)).start(3, "two_rounds")
    assert tab.game.target == 100
    assert numbers_in(tab.status) == [1, 2, 1]  # round 1 of 2, and the first player
    assert tab.play("rhhhh").winner == 0
    tab = tab.reload()
    assert (tab.game.winner, tab.notice) == (0, "")
    tab.flow.rematch()
    assert (tab.play("h").round, tab.play("h").round, tab.match.wins) == (1, 2, (1, 0))


def test_a_game_in_its_last_turn_goes_on_in_another_tab():
    tab = Tab(seed=seed_for(6, 6)).start(10, "final_say")
    tab.play("rrh")
    other = tab.another()
    assert (other.notice, other.game.variant) == ("", VARIANTS["final_say"])
    assert other.status.endswith(other.text("#last-turn"))
    assert numbers_in(other.text("#last-turn")) == [2, 12]  # the second player has 12 to beat


TEXT = """def part(seen):
    "Help."
    {}

@variant("Mine", {}=part)
def mine(roll):
    "Help."
    return BUST if 1 in roll.faces else add(2)

calls = []
"""
BANK = "end_turn(seen.score + seen.turn_total{})"


@pytest.mark.parametrize(
    ("keyword", "body", "line", "said"),
    [
        ("on_hold", "pass", 1, "it returned nothing. To bank as usual"),
        ("on_hold", "return add(5)", 3, "a hold ends the turn"),
        ("on_hold", "return BUST", 1, "nobody can win"),
        ("on_hold", "return end_turn(min(20, seen.turn_total))", 1, "no hold reaches the target"),
        ("on_hold", f"return {BANK.format(', others=[0]')}", 1, "which here is 2"),
        ("on_hold", f"return {BANK.format(', 1, [1]')}", 3, "but not both"),
        ("on_hold", "return seen.total", 3, "did you mean position.turn_total?"),
        ("on_hold", f"calls.append(1); return {BANK.format(' + len(calls) % 7')}", 1, "memory"),
        ("ending", "max(seen.scores) > 50", 1, "it returned nothing"),
        ("ending", "return max(seen.scores)", 3, "must return True"),
        ("ending", "return seen.round < 0", 1, "can never end"),
        ("ending", "return seen.score > 5", 3, "did you mean board.scores?"),
        ("ending", "calls.append(1); return len(calls) % 9 == 0", 1, "memory of its own"),
    ],
)
def test_the_check_finds_a_mistake_at_its_authors_line(keyword, body, line, said):
    (mistake,) = checked(TEXT.format(body, keyword))
    assert (mistake.name, mistake.line, mistake.is_warning) == ("part", line, False)
    assert said in mistake.what


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        ("rounds=5", r"write ending=rounds\(5\)"),
        ("ending=5", r"write ending=rounds\(5\)"),
        ("ending=rounds", r"write ending=rounds\(5\)"),
        ("last_turn=True", "write ending=last_turn"),
        ("ending='last_turn'", "with no quotes"),
    ],
)
def test_a_guess_is_told_what_to_write(guess, said):
    with pytest.raises(RuleError, match=said):
        checked(TEXT.format("pass", f"{guess}, on_hold"))


def test_a_test_for_the_target_that_is_never_true_points_to_the_ending():
    source = """@variant("Mine"{})
def mine(roll):
    "Help."
    return BUST if 1 in roll.faces or roll.opponent_score >= roll.target else add(2)
"""
    (warning,) = checked(source.format(""))
    assert warning.line == 4
    assert "add ending=last_turn" in warning.what
    assert checked(source.format(", ending=last_turn")) == []


def test_no_computer_ends_its_last_turn_behind():
    tab = Tab(seed=seed_for(5, 4, "h", 6, 6, 6, "h", 2)).start(
        variant="two_rounds", players=["easy", "human"]
    )
    tab.wait().play("rrrh")
    assert tab.game.scores == (9, 18)
    assert tab.wait().game.scores[0] not in range(10, 18)  # it would hold at 8 more


def test_after_a_tie_the_game_goes_on_until_one_player_leads():
    assert played("6 5 h h 6 5 h 2 h h", 3, ending=last_turn).game.winner == 0
    assert played("6 5 h h 6 5 h h h", 3, ending=last_turn).game.player == 2


def test_the_note_under_a_score_tells_of_a_bump():
    match = played("6 h 6 h", on_hold=bump)
    notes = [labels.last_turn(match.latest_to_affect(seat), seat) for seat in (0, 1)]
    assert match.game.scores == (0, 6)
    assert notes[0] == "Knocked back 6"
    assert notes[1] != notes[0]
    assert numbers_in(notes[1]) == [6]
