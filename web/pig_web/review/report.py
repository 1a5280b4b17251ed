"""Turn a review into sentences and rows, ready to draw."""

from typing import NamedTuple

from pig_core.game import Game
from pig_core.match import Match
from pig_core.odds.review import CostlyChoice, Review
from pig_core.rules import HOLD
from pig_web.game.words import common, labels, moves
from pig_web.language import decimal, joined, percent, plural, said, tr
from pig_web.review.verdict import habit, is_partial, people, verdict
from pig_web.solving import reasons

_WORST = 3  # of each person's costly choices are marked on the chart
_COSTLY = 0.005
_LUCKY = 0.2  # of the chance to win

Rows = list[list[str]]


class Choices(NamedTuple):
    """One player's costly choices."""

    seat: int
    habits: list[str]  # the costliest first
    lines: list[tuple[str, str]]  # each with its arithmetic
    moments: list[int]  # the steps that the first few are about


class Chart(NamedTuple):
    title: str
    lines: list[list[float]]  # from 0 to 1: one player's chance, or else each seat's score
    scale: list[str]  # from the top down
    summary: str
    seat: int | None  # whose chance it is


class Report(NamedTuple):
    """All that the review's sheet shows."""

    verdict: str
    note: str
    names: list[str]
    chart: Chart
    choices: list[Choices]
    luck: str
    turns: Rows
    causes: Rows
    faces: Rows


def report(match: Match, review: Review, with_perfect_play: Game | None) -> Report:
    winner = match.game.winner
    assert winner is not None
    names = [common.name(match.seats, seat) for seat in range(len(match.seats))]
    seen_by = winner if match.best_person is None else match.best_person
    curve = [1 - chance if seen_by else chance for chance in review.curve]
    if curve:
        chart = _chart_of_chances(seen_by, names[seen_by], curve)
        wins = with_perfect_play.winner == seen_by if with_perfect_play else None
        luck = _luck(names[seen_by], review.luck[seen_by] - review.luck[1 - seen_by], wins)
        if with_perfect_play:
            scores = with_perfect_play.scores[seen_by], with_perfect_play.scores[1 - seen_by]
            luck = joined(
                luck, tr("Perfect play’s game ends {scores}.", scores=common.scores(scores))
            )
        causes, choices = _causes(names, winner, review), _choices(match, names, review)
    else:
        chart, luck = _chart_of_scores(review), ""
        causes, choices = _luck_in_points(names, review), []
    turns, faces = _turns(names, seen_by, curve, review), _faces(match, names, review)
    notes = verdict(match, review, with_perfect_play), _note(match, review)
    return Report(*notes, names, chart, choices, luck, turns, causes, faces)


def _note(match: Match, review: Review) -> str:
    parts, moves = [], len(match.moves)
    if review.curve:
        parts.append(
            tr(
                "Accuracy starts at 100%. Each choice that gives up some chance to win takes"
                " that share off what is left."
            )
        )
        parts.append(tr("Every chance assumes best play from then on."))
    elif len(match.seats) > 2:
        parts.append(tr("Chances to win are known only for two players, so no choice is judged."))
    elif not match.is_alone:
        parts.append(tr("Some or all of this game was not solved, so no choice is judged."))
    if review.never_holds:
        parts.append(tr("This game is so short that perfect play tries to win it in one turn."))
        parts.append(tr("Holding matters in a longer one."))
    if is_partial(match):
        parts.append(
            plural("Only the last move is kept.", "Only the last {count} moves are kept.", moves)
        )
    return joined(*parts)


def _chart_of_chances(seat: int, who: str, curve: list[float]) -> Chart:
    title = said(who, "Your chance to win, move by move", "{who}’s chance to win, move by move")
    summary = said(
        who,
        "Your chance to win began at {began}, and ranged from {lowest} to {highest}.",
        "{who}’s chance to win began at {began}, and ranged from {lowest} to {highest}.",
        began=percent(curve[0], 1),
        lowest=percent(min(curve), 1),
        highest=percent(max(curve), 1),
    )
    return Chart(title, [curve], [percent(1), percent(0.5), percent(0)], summary, seat)


def _chart_of_scores(review: Review) -> Chart:
    games = [review.steps[0].before, *(step.after for step in review.steps)]
    top, final = max(max(1, *game.scores) for game in games), games[-1].scores
    lines = [[game.scores[seat] / top for game in games] for seat in range(len(final))]
    if len(final) == 1:
        summary = tr("The score through the game, which ended at {score}.", score=final[0])
    else:
        summary = tr(
            "Each player’s score through the game, which ended {scores}.",
            scores=common.scores(final),
        )
    return Chart(tr("The scores, move by move"), lines, [str(top), "0"], summary, None)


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
    """List each person's habits and costly choices, or the computers' if no person played."""
    result = []
    for seat in people(match) or range(len(names)):
        who, own = names[seat], sorted(review.choices_of(seat), key=lambda each: -each.cost)
        habits = _habits(who, seat, review)
        listed = [each for each in own if each.cost >= _COSTLY] or own[:_WORST]
        if round(100 * review.accuracy(seat)) == 100:  # then the verdict has no blame either
            cost = percent(_COSTLY, 1)
            nothing = said(
                who,
                "You made no choice that cost {cost} or more.",
                "{who} made no choice that cost {cost} or more.",
                cost=cost,
            )
            habits, listed = [nothing], []
        moments = [each.moment for each in listed[:_WORST]]
        result.append(Choices(seat, habits, [_describe(each) for each in listed], moments))
    return result


def _habits(who: str, seat: int, review: Review) -> list[str]:
    """Word each habit, with its share of the accuracy that was lost. So the shares add up."""
    lines = []
    for kind, costs in review.habits(seat).items():
        share = (1 - review.accuracy(seat)) * sum(costs) / review.cost(seat)
        how_often = plural(
            "Once, which took {share} off the accuracy.",
            "{count} times, which took {share} off the accuracy.",
            len(costs),
            share=_cost(share),
        )
        lines.append(joined(habit(who, kind), how_often))
    return lines


def _cost(cost: float) -> str:
    return percent(cost, 1) if cost >= 0.0005 else f"< {percent(0.001, 1)}"


def _describe(choice: CostlyChoice) -> tuple[str, str]:
    """Word a costly choice as a line, and as the arithmetic behind that line."""
    game, best = choice.step.before, choice.best
    at = common.against(game.scores[game.player], game.opponent_score)
    figures = {"total": game.turn_total, "scores": at, "cost": _cost(choice.cost)}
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


def _luck(who: str, luck: float, perfect_play_wins: bool | None) -> str:
    """Say how the rolls went for someone. `luck` is what they added to that player's chance.

    That is about the rolls that were made. Perfect play makes others, and so may fare differently.
    """
    if abs(luck) < _LUCKY:
        return tr("The rolls that were made were about even.")
    if luck > 0:
        how = said(
            who,
            "The rolls that were made went your way.",
            "The rolls that were made went {who}’s way.",
        )
        if perfect_play_wins is False:
            return joined(how, tr("Perfect play would have risked other rolls, and had less luck."))
        return how
    how = said(
        who,
        "The rolls that were made went against you.",
        "The rolls that were made went against {who}.",
    )
    if perfect_play_wins:
        return joined(how, tr("But the same dice had a win in them, for other choices."))
    return how
