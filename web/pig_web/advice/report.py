"""A review as sentences and rows, ready to draw."""

from pig_core.match import Match
from pig_core.odds.review import CostlyChoice, Review
from pig_core.players import HUMAN
from pig_web.advice.figures import told_apart
from pig_web.ports import Choices, Report, Rows
from pig_web.words import common, reasons, table
from pig_web.words import review as words

_WORST = 3  # of each person's costly choices stand alone, and are marked on the chart
_REPEATS_SHOWN = 10
_WORTH_MENTION = 0.001


def report(match: Match, review: Review) -> Report:
    winner = match.game.winner
    assert winner is not None
    names = [common.name(match.seats, seat) for seat in range(len(match.seats))]
    curve = [1 - chance if winner else chance for chance in review.curve]
    if curve:
        began, lowest = common.percent(curve[0], 1), common.percent(min(curve), 1)
        lines, summary = [review.curve], words.chart_of_chances(names[winner], began, lowest)
        causes, choices = _causes(names, winner, review), _choices(match, names, review)
    else:
        lines, summary = _scores_chart(review), words.chart_of_scores(match.game.scores)
        causes, choices = _luck_in_points(names, review), []
    turns, faces = _turns(names, winner, curve, review), _faces(match, names, review)
    return Report(_note(match, review), names, lines, summary, choices, turns, causes, faces)


def _note(match: Match, review: Review) -> str:
    if match.is_alone:
        said = []
    elif len(match.seats) > 2:
        said = [words.NOT_FOR_TWO]
    else:
        said = [words.ASSUMES_BEST_PLAY if review.curve else words.NOT_SOLVED]
    if review.never_holds:
        said.append(words.never_holds(match.start.target))
    if match.forgotten or any(match.start.scores):  # older saves don't count what they forgot
        said.append(words.only_the_last(len(review.steps)))
    return common.joined(*said)


def _scores_chart(review: Review) -> list[list[float]]:
    games = [review.steps[0].before, *(step.after for step in review.steps)]
    top = max(max(1, *game.scores) for game in games)
    return [[game.scores[seat] / top for game in games] for seat in range(len(games[0].scores))]


def _turns(names: list[str], winner: int, curve: list[float], review: Review) -> Rows:
    """`curve` is the winner's chance before each step, or is empty if there is no such figure."""
    rows = [[words.TURN, words.SCORES]]
    if curve:
        rows[0].append(words.chance_of(names[winner]))
    for number, step in enumerate(review.steps, 1):
        if step.ends_turn:
            turn = words.turn(names[step.before.player], table.how_it_ended(step))
            rows.append([turn, common.scores(step.after.scores)])
            if curve:
                rows[-1].append(common.percent(curve[number], 1))
    return rows


def _choices(match: Match, names: list[str], review: Review) -> list[Choices]:
    """Each person's, worst first. Computers' are listed only where no person played."""
    people = [number for number, seat in enumerate(match.seats) if seat.player == HUMAN]
    result = []
    for seat in people or range(len(names)):
        own = [c for c in review.costly_choices if c.step.before.player == seat and _figures(c)]
        own.sort(key=lambda choice: -choice.cost)
        sentences = [_describe(names[seat], alike) for alike in _folded(own)]
        worst = own[:_WORST]
        heading = names[seat]
        if not own and round(review.cost(seat), 3):
            heading = words.only_small_slips(names[seat])
        elif not own:
            heading = words.well_played(names[seat])
        result.append(Choices(seat, heading, sentences, [choice.moment for choice in worst]))
    return result


def _folded(worst_first: list[CostlyChoice]) -> list[list[CostlyChoice]]:
    """Choices are alike if the same move was better with the same total, for the same reason."""
    alike: dict[object, list[CostlyChoice]] = {}
    for choice in worst_first[_WORST:]:
        game, reason = choice.step.before, choice.reason
        key = reason.rolls, game.turn_total, reasons.why(game, reason)
        alike.setdefault(key, []).append(choice)
    return [*([choice] for choice in worst_first[:_WORST]), *alike.values()]


def _figures(choice: CostlyChoice) -> tuple[str, str] | None:
    """The chance after the better move and after the one made, if the gap is worth showing."""
    if choice.cost < _WORTH_MENTION:
        return None
    return told_apart(choice.chances.best, choice.chances.best - choice.cost, most=1)


def _describe(who: str, alike: list[CostlyChoice]) -> str:
    worst, *repeats = alike
    game, rolls = worst.step.before, worst.reason.rolls
    figures = _figures(worst)
    assert figures
    said = [words.choice(who, game, held=rolls), words.better(rolls, *figures)]
    said.append(reasons.why(game, worst.reason))
    games = [choice.step.before for choice in sorted(repeats, key=lambda choice: choice.moment)]
    if games:
        said.append(words.the_same_at(games[:_REPEATS_SHOWN]))
    if len(games) > _REPEATS_SHOWN:
        said.append(words.and_more(len(games) - _REPEATS_SHOWN))
    return common.joined(*said)


def _causes(names: list[str], winner: int, review: Review) -> Rows:
    """Each player's column goes from their chance at the start to their result."""
    start, luck = review.curve[0], review.luck[0] - review.luck[1]
    first_cost, second_cost = review.cost(0), review.cost(1)
    causes = [
        (words.LUCK_OF_THE_DICE, luck, -luck),
        (words.OWN_MISTAKES, -first_cost, -second_cost),
        (words.OTHERS_MISTAKES, second_cost, first_cost),
    ]
    rest = (1 - winner) - start - sum(change for _, change, _ in causes)
    if any(step.before.target != step.after.target for step in review.steps):
        causes.append((words.CHANGES_OF_TARGET, rest, -rest))
    return [
        [words.CHANCE_TO_WIN, *names],
        [words.AT_THE_START, common.percent(start, 1), common.percent(1 - start, 1)],
        *([cause, words.signed(first), words.signed(second)] for cause, first, second in causes),
        [words.AT_THE_END, common.percent(1 - winner), common.percent(winner)],
    ]


def _luck_in_points(names: list[str], review: Review) -> Rows:
    if not review.knows_luck:
        return []
    rows = [[who, words.signed_points(review.luck[seat])] for seat, who in enumerate(names)]
    return [[words.PLAYER, words.LUCK_IN_POINTS], *rows]


def _faces(match: Match, names: list[str], review: Review) -> Rows:
    """A row for each player, and a column for each face."""
    variant, weights = match.game.variant, match.game.variant.weights
    faces = range(1, variant.sides + 1)
    rows = [[words.PLAYER, *map(variant.label, faces), words.IN_ALL]]
    for who, counts in zip(names, review.faces, strict=True):
        rows.append([who, *(str(counts[face]) for face in faces), str(counts.total())])
    if weights:
        shares = [common.percent(weight / sum(weights)) for weight in weights]
        rows.append([words.EXPECTED, *shares, common.percent(1)])
    return rows
