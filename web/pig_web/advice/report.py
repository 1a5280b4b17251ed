"""A review in words and rows, ready to draw."""

from collections.abc import Mapping
from typing import NamedTuple

from pig_core.game import Game
from pig_core.match import MAX_MOVES, Hold, Match
from pig_core.players import HUMAN
from pig_core.review import CostlyChoice, Review
from pig_core.work import Work
from pig_web.words.chances import apart, percent, why
from pig_web.words.status import last_turn, name, scores

Rows = list[list[str]]

_REPEATS_SHOWN = 10
_WORTH_MENTION = 0.001


class Slips(NamedTuple):
    seat: int
    heading: str
    sentences: list[str]
    moments: list[int]  # the step that each is about


class Report(NamedTuple):
    note: str
    names: list[str]
    lines: list[list[float]]  # from 0 to 1: the first seat's chance, or else each seat's score
    summary: str
    slips: list[Slips]
    turns: Rows
    causes: Rows
    faces: Rows


def report(match: Match, review: Review, advised: Mapping[Game, bool]) -> Work[Report]:
    winner, two = match.game.player, len(match.seats) == 2
    names = [name(match, seat) for seat in range(len(match.seats))]
    curve = [1 - chance if winner else chance for chance in review.curve]
    turns = [["Turn", "Scores", *[f"{names[winner]}’s chance"] * two]]
    for step, chance in zip(review.steps, curve[1:], strict=True):
        if step.ends_turn:
            turn = f"{names[step.before.player]}: {last_turn(step).lower()}"
            turns.append([turn, scores(step.after), *[percent(chance, review.exact)] * two])
            yield 0.0
    if two:
        lines = [review.curve]
        began, lowest = (percent(chance, review.exact) for chance in (curve[0], min(curve)))
        summary = f"{names[winner]}’s chance to win began at {began} and was lowest at {lowest}."
    else:
        games = [review.steps[0].before, *(step.after for step in review.steps)]
        top = max(max(game.scores) for game in games)
        lines = [[game.scores[seat] / top for game in games] for seat in range(len(names))]
        summary = f"Each player’s score through the game, which ended {scores(match.game)}."
    slips = yield from _slips(match, review, advised)
    causes = _causes(names, winner, review) if two else _shares(names, review)
    faces = _faces(match, names, review)
    return Report(_note(match, review), names, lines, summary, slips, turns, causes, faces)


def _note(match: Match, review: Review) -> str:
    note = "Every chance assumes best play from then on. "
    if len(match.seats) > 2:
        note += "Each is approximate, as if in a game against the leader alone. "
    elif not review.exact:
        note += "This game was not solved in full, so the chances are approximate. "
    if len(review.steps) == MAX_MOVES or any(match.start.scores):
        note += f"Only the last {len(review.steps)} moves are on record."
    return note.strip()


def _slips(match: Match, review: Review, advised: Mapping[Game, bool]) -> Work[list[Slips]]:
    """Each person's, worst first. Computers' are listed only where no person played."""
    people = [seat for seat, taken in enumerate(match.seats) if taken.player == HUMAN]
    folded: dict[int, dict[object, list[CostlyChoice]]] = {
        n: {} for n in people or range(len(match.seats))
    }
    for slip in sorted(review.costly_choices, key=lambda slip: -slip.cost):
        game, held = slip.step.before, isinstance(slip.step.move, Hold)
        obeyed = advised.get(game) == (not held)
        if game.player in folded and _figures(slip, review.exact) and not obeyed:
            # Holding with the same total again, or rolling on and on in one turn, is one habit.
            habit = game.turn_total if held else game.scores
            folded[game.player].setdefault(habit, []).append(slip)
        yield 0.0
    result = []
    for seat, habits in folded.items():
        who = name(match, seat)
        heading = who if habits else f"{who}: no choice cost as much as 0.1%. Well played!"
        said = [_describe(who, alike, review.exact) for alike in habits.values()]
        result.append(Slips(seat, heading, said, [alike[0].moment for alike in habits.values()]))
    return result


def _figures(slip: CostlyChoice, exact: bool) -> tuple[str, str] | None:
    best = slip.chances.best
    return apart(best, best - slip.cost, exact, most=1) if slip.cost >= _WORTH_MENTION else None


def _describe(who: str, alike: list[CostlyChoice], exact: bool) -> str:
    worst, *repeats = alike
    game, held = worst.step.before, isinstance(worst.step.move, Hold)
    did, better = ("held", "Rolling") if held else ("rolled", "Holding")
    best, chosen = _figures(worst, exact) or ("", "")
    said = (
        f"{who} {did} with {game.turn_total} this turn, at {_standing(game)}."
        f" {better} was better: {best} to win, not {chosen}."
        f" {why(game, worst.stakes, worst.hold_point, exact, past=True)}"
    )
    games = [slip.step.before for slip in sorted(repeats, key=lambda slip: slip.moment)]
    places = [f"at {_standing(each)}" if held else f"with {each.turn_total}" for each in games]
    more = f" and {len(places) - _REPEATS_SHOWN} times more" * (len(places) > _REPEATS_SHOWN)
    return said + f" The same {', '.join(places[:_REPEATS_SHOWN])}{more}." * bool(repeats)


def _standing(game: Game) -> str:
    return f"{game.scores[game.player]} against {game.scores[game.opponent]}"


def _causes(names: list[str], winner: int, review: Review) -> Rows:
    """From the winner's side. The rows add up to a certain win."""
    loser = 1 - winner
    start = 1 - review.curve[0] if winner else review.curve[0]
    causes = [
        ("Luck of the dice", review.luck[winner] - review.luck[loser]),
        (f"{names[winner]}’s choices", -review.cost(winner)),
        (f"{names[loser]}’s choices", review.cost(loser)),
    ]
    if abs(rest := 1 - start - sum(change for _, change in causes)) >= 0.0005:
        moved = any(step.before.target != step.after.target for step in review.steps)
        causes.append(("Changes of target" if moved else "Error of the approximation", rest))
    return [
        [f"{names[winner]}’s chance at the start", f"{start:.1%}"],
        *([cause, _signed(change)] for cause, change in causes),
        [f"{names[winner]} won", "100%"],
    ]


def _shares(names: list[str], review: Review) -> Rows:
    rows = [[who, _signed(review.luck[n]), _signed(-review.cost(n))] for n, who in enumerate(names)]
    return [["Player", "Luck", "Choices"], *rows]


def _signed(change: float) -> str:
    return f"{change:+z.1%}".replace("-", "−")


def _faces(match: Match, names: list[str], review: Review) -> Rows:
    variant, weights = match.game.variant, match.game.variant.weights
    rows = []
    for face in range(1, variant.sides + 1):
        share = f" ({weights[face - 1] / sum(weights):.0%})" if weights else ""
        rows.append([variant.label(face) + share, *(str(counts[face]) for counts in review.faces)])
    expected = ["Expected", *(f"{counts.total() / variant.sides:.1f}" for counts in review.faces)]
    in_all = ["In all", *(str(counts.total()) for counts in review.faces)]
    return [["Face", *names], *rows, in_all if weights else expected]
