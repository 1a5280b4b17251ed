"""Turn a review into sentences and rows, ready to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from pig_core.match import Match
from pig_core.odds.review import CostlyChoice, Review
from pig_core.players import HUMAN
from pig_core.rules import HOLD
from pig_web.game.words import common, labels, moves
from pig_web.language import decimal, joined, percent, plural, said, tr
from pig_web.solving import reasons

_WORST = 3  # of each person's costly choices are marked on the chart
_COSTLY = 0.005

Rows = list[list[str]]


class Choices(NamedTuple):
    """One player's costly choices."""

    seat: int
    heading: str
    lines: list[tuple[str, str]]  # each with its arithmetic
    moments: list[int]  # the steps that the first few are about


class Report(NamedTuple):
    """All that the review's sheet shows."""

    verdict: str
    note: str
    names: list[str]
    lines: list[list[float]]  # from 0 to 1: the first seat's chance, or else each seat's score
    summary: str
    choices: list[Choices]
    turns: Rows
    causes: Rows
    faces: Rows


def report(match: Match, review: Review) -> Report:
    winner = match.game.winner
    assert winner is not None
    names = [common.name(match.seats, seat) for seat in range(len(match.seats))]
    seen_by = winner if match.best_person is None else match.best_person
    curve = [1 - chance if seen_by else chance for chance in review.curve]
    if curve:
        lines, summary = [review.curve], _chart_of_chances(names[seen_by], curve)
        causes, choices = _causes(names, winner, review), _choices(match, names, review)
    else:
        lines, summary = _scores_chart(review), _chart_of_scores(match.game.scores)
        causes, choices = _luck_in_points(names, review), []
    turns, faces = _turns(names, seen_by, curve, review), _faces(match, names, review)
    notes = verdict(match, review), _note(match, review)
    return Report(*notes, names, lines, summary, choices, turns, causes, faces)


def verdict(match: Match, review: Review) -> str:
    """Say how well the people played, if every move of the game has its exact chance."""
    people = _people(match)
    if not (people and review.curve) or _is_partial(match) or match.has_changed_hands:
        return ""
    parts = []
    for seat in people:
        who, cost = common.name(match.seats, seat), percent(review.cost(seat), 1)
        parts.append(
            said(
                who,
                "Your choices cost {cost} of a win.",
                "{who}’s choices cost {cost} of a win.",
                cost=cost,
            )
        )
    lucky = max(people, key=lambda seat: review.luck[seat])
    parts.append(
        _luck(common.name(match.seats, lucky), review.luck[lucky] - review.luck[1 - lucky])
    )
    return joined(*parts, tr("Well played!") if max(map(review.cost, people)) < _COSTLY else "")


def _people(match: Match) -> list[int]:
    return [number for number, seat in enumerate(match.seats) if seat.player == HUMAN]


def _is_partial(match: Match) -> bool:
    return bool(match.forgotten or any(match.start.scores))  # older saves have no such count


def _note(match: Match, review: Review) -> str:
    parts, moves = [], len(match.moves)
    if review.curve:
        parts.append(tr("Every chance assumes best play from then on."))
    elif len(match.seats) > 2:
        parts.append(tr("Chances to win are known only for two players, so no choice is judged."))
    elif not match.is_alone:
        parts.append(tr("Some or all of this game was not solved, so no choice is judged."))
    if review.never_holds:
        parts.append(tr("This game is so short that perfect play tries to win it in one turn."))
        parts.append(tr("Holding matters in a longer one."))
    if _is_partial(match):
        parts.append(
            plural("Only the last move is kept.", "Only the last {count} moves are kept.", moves)
        )
    return joined(*parts)


def _chart_of_chances(who: str, curve: list[float]) -> str:
    return said(
        who,
        "Your chance to win began at {began}, and ranged from {lowest} to {highest}.",
        "{who}’s chance to win began at {began}, and ranged from {lowest} to {highest}.",
        began=percent(curve[0], 1),
        lowest=percent(min(curve), 1),
        highest=percent(max(curve), 1),
    )


def _scores_chart(review: Review) -> list[list[float]]:
    games = [review.steps[0].before, *(step.after for step in review.steps)]
    top = max(max(1, *game.scores) for game in games)
    return [[game.scores[seat] / top for game in games] for seat in range(len(games[0].scores))]


def _turns(names: list[str], seat: int, curve: list[float], review: Review) -> Rows:
    """Make a row for each turn. `curve` is that seat's chance before each step, if it is known."""
    rows = [[tr("Turn"), tr("Scores")]]
    if curve:
        rows[0].append(said(names[seat], "Your chance", "{who}’s chance"))
    for number, step in enumerate(review.steps, 1):
        if step.ends_turn:
            turn = f"{names[step.before.player]}: {labels.how_it_ended(step)}"
            rows.append([turn, common.scores(step.after.scores)])
            if curve:
                rows[-1].append(percent(curve[number], 1))
    return rows


def _choices(match: Match, names: list[str], review: Review) -> list[Choices]:
    """List each person's costly choices, worst first, or the computers' if no person played."""
    costly = [each for each in review.costly_choices if each.cost >= _COSTLY]
    costly.sort(key=lambda each: -each.cost)
    result = []
    for seat in _people(match) or range(len(names)):
        own = [each for each in costly if each.step.before.player == seat]
        heading = names[seat]
        if not own:
            heading = said(
                heading,
                "You made no choice that cost {cost} or more.",
                "{who} made no choice that cost {cost} or more.",
                cost=percent(_COSTLY, 1),
            )
        moments = [each.moment for each in own[:_WORST]]
        result.append(Choices(seat, heading, [_describe(each) for each in own], moments))
    return result


def _describe(choice: CostlyChoice) -> tuple[str, str]:
    """Word a costly choice as a line, and as the arithmetic behind that line."""
    game, best = choice.step.before, choice.best
    at = common.against(game.scores[game.player], game.opponent_score)
    figures = {"total": game.turn_total, "scores": at, "cost": percent(choice.cost, 1)}
    figures |= {"best": percent(best, 1), "chosen": percent(best - choice.cost, 1)}
    made = moves.name(game, choice.step.choice)
    if choice.step.choice == HOLD and game.turn_total:
        line = tr("Holding {total} at {scores}: cost {cost}", **figures)
    elif choice.step.choice == HOLD:
        line = tr("Passing at {scores}: cost {cost}", **figures)
    elif not made:
        line = tr("Rolling on {total} at {scores}: cost {cost}", **figures)
    elif game.turn_total:
        line = tr("Rolling {move} on {total} at {scores}: cost {cost}", move=made, **figures)
    else:
        line = tr("Rolling {move} at {scores}: cost {cost}", move=made, **figures)
    if choice.reason.move == HOLD:
        better = tr("Holding was better: {best} to win, not {chosen}.", **figures)
    elif move := moves.name(game, choice.reason.move):
        better = tr("Rolling {move} was better: {best} to win, not {chosen}.", move=move, **figures)
    else:
        better = tr("Rolling was better: {best} to win, not {chosen}.", **figures)
    return line, joined(better, reasons.why(game, choice.reason))


def _causes(names: list[str], winner: int, review: Review) -> Rows:
    """Make the rows that lead from each player's chance at the start to their result."""
    start, luck = review.curve[0], review.luck[0] - review.luck[1]
    first_cost, second_cost = review.cost(0), review.cost(1)
    causes = [
        (tr("Luck of the dice"), luck, -luck),
        (tr("Own mistakes"), -first_cost, -second_cost),
        (tr("The other’s mistakes"), second_cost, first_cost),
    ]
    rest = (1 - winner) - start - sum(change for _, change, _ in causes)
    if len({step.before.target for step in review.steps}) > 1:
        causes.append((tr("Changes of target"), rest, -rest))
    return [
        [tr("Chance to win"), *names],
        [tr("At the start"), percent(start, 1), percent(1 - start, 1)],
        *([cause, _signed(first), _signed(second)] for cause, first, second in causes),
        [tr("At the end"), percent(1 - winner), percent(winner)],
    ]


def _luck_in_points(names: list[str], review: Review) -> Rows:
    if not review.knows_luck:
        return []
    rows = [[who, _signed(review.luck[seat], as_a_share=False)] for seat, who in enumerate(names)]
    return [[tr("Player"), tr("Luck, in points")], *rows]


def _faces(match: Match, names: list[str], review: Review) -> Rows:
    """Count the faces rolled, with a row for each player and a column for each face."""
    variant, weights = match.game.variant, match.game.variant.weights
    faces = range(1, variant.sides + 1)
    rows = [[tr("Player"), *(tr(variant.label(face)) for face in faces), tr("In all")]]
    for who, counts in zip(names, review.faces, strict=True):
        rows.append([who, *(str(counts[face]) for face in faces), str(counts.total())])
    if weights:
        shares = [percent(weight / sum(weights)) for weight in weights]
        rows.append([tr("Expected"), *shares, percent(1)])
    return rows


def _signed(change: float, as_a_share: bool = True) -> str:
    size = percent(abs(change), 1) if as_a_share else decimal(abs(change), 0)
    if round(change, 3 if as_a_share else 0) == 0:
        return size
    return f"+{size}" if change > 0 else f"−{size}"


def _chart_of_scores(scores: Sequence[int]) -> str:
    if len(scores) == 1:
        return tr("The score through the game, which ended at {score}.", score=scores[0])
    return tr(
        "Each player’s score through the game, which ended {scores}.", scores=common.scores(scores)
    )


def _luck(who: str, luck: float) -> str:
    if luck < 0:
        return tr("The dice took {luck}.", luck=percent(-luck, 1))
    return said(
        who, "The dice gave you {luck}.", "The dice gave {who} {luck}.", luck=percent(luck, 1)
    )
