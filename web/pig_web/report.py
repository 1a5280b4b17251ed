"""A review in words and rows, ready to draw."""

from typing import NamedTuple

from pig_core.match import MAX_MOVES, Hold, Match
from pig_core.review import Review, Slip
from pig_core.solver.work import Work
from pig_web.words import last_turn, name, percent, scores

Rows = list[list[str]]

_SLIPS_SHOWN = 3
_WORTH_MENTION = 0.001


class Report(NamedTuple):
    note: str
    names: list[str]
    lines: list[list[float]]  # from 0 to 1: the first seat's chance, or else each seat's score
    marks: list[tuple[int, int]]  # which line and which step, for each of the worst slips
    summary: str
    slips: list[tuple[str, list[str]]]  # a heading, and the sentences under it
    turns: Rows
    causes: Rows
    faces: Rows


def report(match: Match, review: Review) -> Work[Report]:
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
    slips, marks = yield from _slips(match, review)
    causes = _causes(names, winner, review) if two else _shares(names, review)
    faces = _faces(match, names, review)
    return Report(_note(match, review), names, lines, marks, summary, slips, turns, causes, faces)


def _note(match: Match, review: Review) -> str:
    note = "Every chance assumes best play from then on. "
    if len(match.seats) > 2:
        note += "Each is approximate, as if in a game against the leader alone. "
    elif not review.exact:
        note += "This game was not solved in full, so the chances are approximate. "
    if len(review.steps) == MAX_MOVES or any(match.start.scores):
        note += f"Only the last {len(review.steps)} moves are on record."
    return note.strip()


def _slips(
    match: Match, review: Review
) -> Work[tuple[list[tuple[str, list[str]]], list[tuple[int, int]]]]:
    slips = [slip for slip in review.slips if slip.cost >= _WORTH_MENTION]
    slips = sorted(slips, key=lambda slip: -slip.cost)[:_SLIPS_SHOWN]
    yield 0.0
    marks = [(slip.step.before.player * (len(match.seats) > 2), slip.moment) for slip in slips]
    said = [_describe(match, slip, review.exact) for slip in slips]
    return [("" if said else "None cost as much as 0.1%. Well played!", said)], marks


def _describe(match: Match, slip: Slip, exact: bool) -> str:
    game = slip.step.before
    did, better = ("held", "Rolling") if isinstance(slip.step.move, Hold) else ("rolled", "Holding")
    best, chosen = (percent(slip.chances.best - cost, exact) for cost in (0, slip.cost))
    return (
        f"{name(match, game.player)} {did} with {game.turn_total} this turn, at"
        f" {game.scores[game.player]} against {game.scores[game.opponent]}."
        f" {better} was better: {best} to win, not {chosen}."
    )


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
    sides = match.game.variant.sides
    rows = [[str(face), *(str(n[face]) for n in review.faces)] for face in range(1, sides + 1)]
    expected = ["Expected", *(f"{counts.total() / sides:.1f}" for counts in review.faces)]
    return [["Face", *names], *rows, expected]
