"""Draw the review: the chart, the costly decisions, luck against choices, and the dice."""

from typing import Any

from pig_core.match import MAX_MOVES, Hold, Match
from pig_core.review import Review, Slip
from pig_core.solver.work import Work
from pig_web.view.dom import element, fill, find, set_text
from pig_web.words import last_turn, name, percent

_SLIPS_SHOWN = 3
_WORTH_MENTION = 0.001


def open_review() -> None:
    find("#review-body").hidden = True
    set_text("#review-note", "Working out the chances…")
    show_review_progress(0)
    find("#review").showModal()


def show_review_progress(done: float) -> None:
    find("#review progress").hidden = False
    find("#review progress").value = done


def close_review() -> None:
    find("#review").close()


def draw_review(match: Match, review: Review) -> Work[None]:
    winner, steps, exact = match.game.player, review.steps, review.exact
    names = name(match, 0), name(match, 1)
    curve = [1 - chance if winner else chance for chance in review.curve]
    slips = [slip for slip in review.slips if slip.cost >= _WORTH_MENTION]
    slips = sorted(slips, key=lambda slip: -slip.cost)[:_SLIPS_SHOWN]

    note = "" if exact else "This game is too large to solve, so all chances are approximate. "
    if len(steps) == MAX_MOVES or any(match.start.scores):
        note += f"Only the last {len(steps)} moves are on record."
    set_text("#review-note", note)
    for player in 0, 1:
        set_text(f"#chart-name-{player}", f"{names[player]} ahead")
    _draw_chart(review.curve, slips)
    set_text(
        "#chart-summary",
        f"{names[winner]}’s chance to win began at {percent(curve[0], exact)}"
        f" and was lowest at {percent(min(curve), exact)}.",
    )
    fill("#review-slips", [element("li", _describe(match, slip, exact)) for slip in slips])
    find("#review-flawless").hidden = bool(slips)
    yield 0.0
    _draw_causes(names, winner, review)
    _draw_faces(match, review)
    fill("#review-turns", [_row(["Turn", "Scores", f"{names[winner]}’s chance"], "col")])
    for step, chance in zip(steps, curve[1:], strict=True):
        if step.ends_turn or step.after.winner is not None:
            turn = f"{names[step.before.player]}: {last_turn(step).lower()}"
            scores = "{} to {}".format(*step.after.scores)
            find("#review-turns").append(_row([turn, scores, percent(chance, exact)]))
            yield 0.0
    find("#review progress").hidden = True
    find("#review-body").hidden = False


def _draw_chart(curve: list[float], slips: list[Slip]) -> None:
    points = [(100 * at / (len(curve) - 1), 100 - 100 * chance) for at, chance in enumerate(curve)]
    line = " ".join(f"{x:.2f},{y:.1f}" for x, y in points)
    find("#chart-line").setAttribute("points", line)
    find("#chart-area").setAttribute("points", f"0,50 {line} 100,50")
    find("#chart-marks").innerHTML = "".join(
        '<b style="left:{:.1f}%;top:{:.1f}%">{}</b>'.format(*points[slip.moment], rank)
        for rank, slip in enumerate(slips, 1)
    )


def _describe(match: Match, slip: Slip, exact: bool) -> str:
    game = slip.step.before
    did, better = ("held", "Rolling") if isinstance(slip.step.move, Hold) else ("rolled", "Holding")
    best, chosen = (percent(slip.chances.best - cost, exact) for cost in (0, slip.cost))
    return (
        f"{name(match, game.player)} {did} with {game.turn_total} this turn, at"
        f" {game.scores[game.player]} against {game.scores[1 - game.player]}."
        f" {better} was better: {best} to win, not {chosen}."
    )


def _draw_causes(names: tuple[str, str], winner: int, review: Review) -> None:
    """From the winner's side. The rows add up to a certain win."""
    loser = 1 - winner
    luck = review.luck[winner] - review.luck[loser]
    causes = [
        ("Luck of the dice", luck),
        (f"{names[winner]}’s choices", -review.cost(winner)),
        (f"{names[loser]}’s choices", review.cost(loser)),
    ]
    if review.moved:
        causes.append(("Changes of target", review.moved * (1 - 2 * winner)))
    start = 1 - review.curve[0] if winner else review.curve[0]
    rows = [[f"{names[winner]}’s chance at the start", f"{start:.1%}"]]
    rows += [[cause, f"{change:+z.1%}".replace("-", "−")] for cause, change in causes]
    fill("#review-causes", map(_row, [*rows, [f"{names[winner]} won", "100%"]]))


def _draw_faces(match: Match, review: Review) -> None:
    sides = match.game.variant.sides
    most = max([1, *review.faces[0].values(), *review.faces[1].values()])
    rows = [_row(["Face", name(match, 0), name(match, 1)], "col")]
    for face in range(1, sides + 1):
        rows.append(_row([str(face), *(str(counts[face]) for counts in review.faces)]))
        for player, counts in enumerate(review.faces):
            cell = rows[-1].children[player + 1]
            cell.dataset.player = player
            cell.style.cssText = f"--share:{counts[face] / most:.0%}"
    rows.append(_row(["Expected", *(f"{n.total() / sides:.1f} each" for n in review.faces)]))
    fill("#review-faces", rows)


def _row(cells: list[str], scope: str = "row") -> Any:
    row = element("tr")
    for column, text in enumerate(cells):
        heading = scope == "col" or column == 0
        cell = row.appendChild(element("th" if heading else "td", text))
        if heading:
            cell.scope = scope
    return row
