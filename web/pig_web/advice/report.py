"""A review as sentences and rows, ready to draw."""

from collections.abc import Mapping

from pig_core.game import Game
from pig_core.match import Hold, Match
from pig_core.players import HUMAN
from pig_core.review import CostlyChoice, Review
from pig_core.work import Work
from pig_web.advice.figures import told_apart
from pig_web.ports import Choices, Report, Rows
from pig_web.words import coach, common, table
from pig_web.words import review as words

_REPEATS_SHOWN = 10
_WORTH_MENTION = 0.001


def report(
    match: Match, review: Review, advised: Mapping[Game, bool], can_be_perfect: bool
) -> Work[Report]:
    """`advised` has the coach's guesses. Nobody is blamed for following one."""
    winner = match.game.winner
    assert winner is not None
    names = [common.name(match.seats, seat) for seat in range(len(match.seats))]
    if len(names) == 2:
        curve = [1 - chance if winner else chance for chance in review.curve]
        began, lowest = (common.chance(each, review.exact) for each in (curve[0], min(curve)))
        lines, summary = [review.curve], words.chart_of_chances(names[winner], began, lowest)
        causes = _causes(names, winner, curve[0], review)
    else:
        curve = []
        lines, summary = _scores_chart(review), words.chart_of_scores(match.game.scores)
        causes = _shares(names, review)
    turns = yield from _turns(names, winner, curve, review)
    choices = yield from _choices(match, names, review, advised)
    faces = _faces(match, names, review)
    return Report(
        _note(match, review, can_be_perfect), names, lines, summary, choices, turns, causes, faces
    )


def _note(match: Match, review: Review, can_be_perfect: bool) -> str:
    said = [words.ASSUMES_BEST_PLAY]
    if len(match.seats) > 2:
        said.append(words.AGAINST_THE_LEADER)
    elif not review.exact:
        said.append(words.NOT_SOLVED)
    if not can_be_perfect:
        said.append(words.CHANGE_LEFT_OUT)
    if match.forgotten or any(match.start.scores):  # older saves don't count what they forgot
        said.append(words.only_the_last(len(review.steps)))
    return common.joined(*said)


def _scores_chart(review: Review) -> list[list[float]]:
    games = [review.steps[0].before, *(step.after for step in review.steps)]
    top = max(max(game.scores) for game in games)
    return [[game.scores[seat] / top for game in games] for seat in range(len(games[0].scores))]


def _turns(names: list[str], winner: int, curve: list[float], review: Review) -> Work[Rows]:
    """`curve` is the winner's chance before each step, or is empty if there is no such figure."""
    rows = [[words.TURN, words.SCORES]]
    if curve:
        rows[0].append(words.chance_of(names[winner]))
    for number, step in enumerate(review.steps, 1):
        if step.ends_turn:
            turn = words.turn(names[step.before.player], table.last_turn(step))
            rows.append([turn, common.scores(step.after.scores)])
            if curve:
                rows[-1].append(common.chance(curve[number], review.exact))
            yield 0.0
    return rows


def _choices(
    match: Match, names: list[str], review: Review, advised: Mapping[Game, bool]
) -> Work[list[Choices]]:
    """Each person's, worst first. Computers' are listed only where no person played."""
    people = [number for number, seat in enumerate(match.seats) if seat.player == HUMAN]
    habits: dict[int, dict[object, list[CostlyChoice]]] = {}
    for seat in people or range(len(names)):
        habits[seat] = {}
    for choice in sorted(review.costly_choices, key=lambda choice: -choice.cost):
        game, held = choice.step.before, isinstance(choice.step.move, Hold)
        followed_the_coach = advised.get(game) == (not held)
        if game.player in habits and _figures(choice, review.exact) and not followed_the_coach:
            # Holding with the same total again, or rolling on and on in one turn, is one habit.
            habit = game.turn_total if held else game.scores
            habits[game.player].setdefault(habit, []).append(choice)
        yield 0.0
    result = []
    for seat, own in habits.items():
        heading = names[seat] if own else words.well_played(names[seat])
        said = [_describe(names[seat], alike, review.exact) for alike in own.values()]
        result.append(Choices(seat, heading, said, [alike[0].moment for alike in own.values()]))
    return result


def _figures(choice: CostlyChoice, exact: bool) -> tuple[str, str] | None:
    """The chance after the better move and after the one made, if the gap is worth showing."""
    if choice.cost < _WORTH_MENTION:
        return None
    return told_apart(choice.chances.best, choice.chances.best - choice.cost, exact, most=1)


def _describe(who: str, alike: list[CostlyChoice], exact: bool) -> str:
    worst, *repeats = alike
    game = worst.step.before
    best, chosen = _figures(worst, exact) or ("", "")
    if isinstance(worst.step.move, Hold):
        first, also = words.should_have_rolled, words.also_held
    else:
        first, also = words.should_have_held, words.also_rolled
    said = [first(who, game, best, chosen), coach.why(game, worst.stakes, worst.hold_point, exact)]
    games = [choice.step.before for choice in sorted(repeats, key=lambda choice: choice.moment)]
    if games:
        said.append(also(games[:_REPEATS_SHOWN]))
    if len(games) > _REPEATS_SHOWN:
        said.append(words.and_more(len(games) - _REPEATS_SHOWN))
    return common.joined(*said)


def _causes(names: list[str], winner: int, start: float, review: Review) -> Rows:
    """From the winner's side. The rows add up to a certain win."""
    loser = 1 - winner
    causes = [
        (words.LUCK_OF_THE_DICE, review.luck[winner] - review.luck[loser]),
        (words.choices_of(names[winner]), -review.cost(winner)),
        (words.choices_of(names[loser]), review.cost(loser)),
    ]
    rest = 1 - start - sum(change for _, change in causes)
    if abs(rest) >= 0.0005:
        if any(step.before.target != step.after.target for step in review.steps):
            causes.append((words.CHANGES_OF_TARGET, rest))
        else:
            causes.append((words.ERROR_OF_THE_APPROXIMATION, rest))
    return [
        [words.chance_at_the_start(names[winner]), common.percent(start, 1)],
        *([cause, words.signed(change)] for cause, change in causes),
        [words.won(names[winner]), common.percent(1)],
    ]


def _shares(names: list[str], review: Review) -> Rows:
    rows = [[words.PLAYER, words.LUCK, words.CHOICES]]
    for seat, who in enumerate(names):
        rows.append([who, words.signed(review.luck[seat]), words.signed(-review.cost(seat))])
    return rows


def _faces(match: Match, names: list[str], review: Review) -> Rows:
    variant, weights = match.game.variant, match.game.variant.weights
    rows = [[words.FACE, *names]]
    for face in range(1, variant.sides + 1):
        label = variant.label(face)
        if weights:
            label += f" ({common.percent(weights[face - 1] / sum(weights))})"
        rows.append([label, *(str(counts[face]) for counts in review.faces)])
    totals = [counts.total() for counts in review.faces]
    if weights:
        return [*rows, [words.IN_ALL, *map(str, totals)]]
    return [*rows, [words.EXPECTED, *(common.decimal(n / variant.sides) for n in totals)]]
