"""A review as sentences and rows, ready to draw."""

from collections.abc import Mapping

from pig_core.game import Game
from pig_core.match import Match
from pig_core.odds.review import CostlyChoice, Review
from pig_core.players import HUMAN
from pig_core.work import Work
from pig_web.advice.figures import told_apart
from pig_web.ports import Choices, Report, Rows
from pig_web.words import common, reasons, table
from pig_web.words import review as words

_WORST = 3  # of each person's costly choices stand alone, and are marked on the chart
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
        causes = _causes(names, winner, review, advised)
    else:
        curve = []
        lines, summary = _scores_chart(review), words.chart_of_scores(match.game.scores)
        causes = _luck_in_points(names, review)
    turns = yield from _turns(names, winner, curve, review)
    choices = [] if match.is_alone else (yield from _choices(match, names, review, advised))
    faces = _faces(match, names, review)
    return Report(
        _note(match, review, can_be_perfect), names, lines, summary, choices, turns, causes, faces
    )


def _note(match: Match, review: Review, can_be_perfect: bool) -> str:
    if match.is_alone:
        said = []
    elif len(match.seats) > 2:
        said = [words.AGAINST_THE_LEADER]
    elif review.exact:
        said = [words.ASSUMES_BEST_PLAY]
    else:
        said = [words.ASSUMES_BEST_PLAY, words.NOT_SOLVED]
    if not can_be_perfect:
        said.append(words.CHANGE_LEFT_OUT)
    if review.never_holds:
        said.append(words.never_holds(match.start.target))
    if match.forgotten or any(match.start.scores):  # older saves don't count what they forgot
        said.append(words.only_the_last(len(review.steps)))
    return common.joined(*said)


def _scores_chart(review: Review) -> list[list[float]]:
    games = [review.steps[0].before, *(step.after for step in review.steps)]
    top = max(max(1, *game.scores) for game in games)
    return [[game.scores[seat] / top for game in games] for seat in range(len(games[0].scores))]


def _turns(names: list[str], winner: int, curve: list[float], review: Review) -> Work[Rows]:
    """`curve` is the winner's chance before each step, or is empty if there is no such figure."""
    rows = [[words.TURN, words.SCORES]]
    if curve:
        rows[0].append(words.chance_of(names[winner]))
    for number, step in enumerate(review.steps, 1):
        if step.ends_turn:
            turn = words.turn(names[step.before.player], table.how_it_ended(step))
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
    result = []
    for seat in people or range(len(names)):
        own = [
            choice
            for choice in review.costly_choices
            if choice.step.before.player == seat
            and _figures(choice, review.exact)
            and not _was_advised(choice, advised)
        ]
        own.sort(key=lambda choice: -choice.cost)
        sentences = []
        for alike in _folded(own):
            sentences.append(_describe(names[seat], alike, review.exact))
            yield 0.0
        worst = own[:_WORST]
        heading = names[seat]
        if not own and round(_own_cost(review, seat, advised), 3):
            heading = words.only_small_slips(names[seat])
        elif not own:
            heading = words.well_played(names[seat])
        result.append(Choices(seat, heading, sentences, [choice.moment for choice in worst]))
    return result


def _own_cost(review: Review, seat: int, advised: Mapping[Game, bool]) -> float:
    """Of all of this seat's choices, however small, apart from those that the coach advised."""
    own = (each for each in review.costly_choices if each.step.before.player == seat)
    return sum(each.cost for each in own if not _was_advised(each, advised))


def _was_advised(choice: CostlyChoice, advised: Mapping[Game, bool]) -> bool:
    rolled = not choice.reason.rolls  # as the reason is for the better move
    return advised.get(choice.step.before) == rolled


def _folded(worst_first: list[CostlyChoice]) -> list[list[CostlyChoice]]:
    """Choices are alike if the same move was better with the same total, for the same reason."""
    alike: dict[object, list[CostlyChoice]] = {}
    for choice in worst_first[_WORST:]:
        game, reason = choice.step.before, choice.reason
        key = reason.rolls, game.turn_total, reasons.why(game, reason)
        alike.setdefault(key, []).append(choice)
    return [*([choice] for choice in worst_first[:_WORST]), *alike.values()]


def _figures(choice: CostlyChoice, exact: bool) -> tuple[str, str] | None:
    """The chance after the better move and after the one made, if the gap is worth showing."""
    if choice.cost < _WORTH_MENTION:
        return None
    return told_apart(choice.chances.best, choice.chances.best - choice.cost, exact, most=1)


def _describe(who: str, alike: list[CostlyChoice], exact: bool) -> str:
    worst, *repeats = alike
    game, rolls = worst.step.before, worst.reason.rolls
    figures = _figures(worst, exact) if len(game.scores) == 2 else None
    said = [words.choice(who, game, held=rolls), words.better(rolls, figures)]
    said.append(reasons.why(game, worst.reason))
    games = [choice.step.before for choice in sorted(repeats, key=lambda choice: choice.moment)]
    if games:
        said.append(words.the_same_at(games[:_REPEATS_SHOWN]))
    if len(games) > _REPEATS_SHOWN:
        said.append(words.and_more(len(games) - _REPEATS_SHOWN))
    return common.joined(*said)


def _causes(names: list[str], winner: int, review: Review, advised: Mapping[Game, bool]) -> Rows:
    """Each player's column goes from their chance at the start to their result."""
    start, luck = review.curve[0], review.luck[0] - review.luck[1]
    first_cost, second_cost = (_own_cost(review, seat, advised) for seat in (0, 1))
    guessed = [review.cost(0) - first_cost, review.cost(1) - second_cost]
    causes = [
        (words.LUCK_OF_THE_DICE, luck, -luck),
        (words.OWN_MISTAKES, -first_cost, -second_cost),
        (words.OTHERS_MISTAKES, second_cost, first_cost),
    ]
    if any(guessed):
        causes.append((words.THE_COACHS_GUESSES, guessed[1] - guessed[0], guessed[0] - guessed[1]))
    rest = (1 - winner) - start - sum(change for _, change, _ in causes)
    if abs(rest) >= 0.0005:
        if any(step.before.target != step.after.target for step in review.steps):
            causes.append((words.CHANGES_OF_TARGET, rest, -rest))
        else:
            causes.append((words.ERROR_OF_THE_APPROXIMATION, rest, -rest))
    return [
        [words.CHANCE_TO_WIN, *names],
        [
            words.AT_THE_START,
            *(common.chance(each, review.exact, 1) for each in (start, 1 - start)),
        ],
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
