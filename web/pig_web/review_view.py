"""Draw the review: the chart, the costly decisions, luck against choices, and the dice."""

from collections.abc import Iterable
from typing import Any

from pyscript import document

from pig_core.solver.work import Work
from pig_web.analysis import Analysis, Slip
from pig_web.dom import find, set_text
from pig_web.match import HOLD, MAX_MOVES, Match, Step
from pig_web.words import last_turn, percent

_SLIPS_SHOWN = 3
_WORTH_MENTION = 0.001


def draw(match: Match, steps: list[Step], analysis: Analysis, exact: bool) -> Work[None]:
    winner = match.game.player
    names = match.name(0), match.name(1)
    curve = [1 - chance if winner else chance for chance in analysis.curve]
    slips = [slip for slip in analysis.slips if slip.cost >= _WORTH_MENTION]
    slips = sorted(slips, key=lambda slip: -slip.cost)[:_SLIPS_SHOWN]

    note = "" if exact else "This game is too large to solve, so all chances are approximate. "
    if len(steps) == MAX_MOVES or any(match.start.scores):
        note += f"Only the last {len(steps)} moves are on record."
    set_text("#review-note", note)
    for player in 0, 1:
        set_text(f"#chart-name-{player}", f"{names[player]} ahead")
    _draw_chart(analysis.curve, slips)
    set_text(
        "#chart-summary",
        f"{names[winner]}’s chance to win began at {percent(curve[0], exact)}"
        f" and was lowest at {percent(min(curve), exact)}.",
    )
    _fill("#review-slips", [_element("li", _describe(match, slip, exact)) for slip in slips])
    find("#review-flawless").hidden = bool(slips)
    yield 0.0
    _draw_causes(names, winner, analysis)
    _draw_faces(match, analysis)
    _fill("#review-turns", [_row(["Turn", "Scores", f"{names[winner]}’s chance"], "col")])
    for step, chance in zip(steps, curve[1:], strict=True):
        if step.ends_turn or step.after.winner is not None:
            turn = f"{names[step.before.player]}: {last_turn(step).lower()}"
            scores = "{} to {}".format(*step.after.scores)
            find("#review-turns").append(_row([turn, scores, percent(chance, exact)]))
            yield 0.0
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
    did, better = ("held", "Rolling") if slip.step.move == HOLD else ("rolled", "Holding")
    best, chosen = (percent(slip.chances.best - cost, exact) for cost in (0, slip.cost))
    return (
        f"{match.name(game.player)} {did} with {game.turn_total} this turn, at"
        f" {game.scores[game.player]} against {game.scores[1 - game.player]}."
        f" {better} was better: {best} to win, not {chosen}."
    )


def _draw_causes(names: tuple[str, str], winner: int, analysis: Analysis) -> None:
    """From the winner's side. The rows add up to a certain win."""
    loser = 1 - winner
    luck = analysis.luck[winner] - analysis.luck[loser]
    causes = [
        ("Luck of the dice", luck),
        (f"{names[winner]}’s choices", -analysis.cost(winner)),
        (f"{names[loser]}’s choices", analysis.cost(loser)),
    ]
    if analysis.moved:
        causes.append(("Changes of target", analysis.moved * (1 - 2 * winner)))
    start = 1 - analysis.curve[0] if winner else analysis.curve[0]
    rows = [[f"{names[winner]}’s chance at the start", f"{start:.1%}"]]
    rows += [[cause, f"{change:+z.1%}".replace("-", "−")] for cause, change in causes]
    _fill("#review-causes", map(_row, [*rows, [f"{names[winner]} won", "100%"]]))


def _draw_faces(match: Match, analysis: Analysis) -> None:
    sides = match.game.variant.sides
    most = max([1, *analysis.faces[0].values(), *analysis.faces[1].values()])
    rows = [_row(["Face", match.name(0), match.name(1)], "col")]
    for face in range(1, sides + 1):
        rows.append(_row([str(face), *(str(counts[face]) for counts in analysis.faces)]))
        for player, counts in enumerate(analysis.faces):
            cell = rows[-1].children[player + 1]
            cell.dataset.player = player
            cell.style.cssText = f"--share:{counts[face] / most:.0%}"
    rows.append(_row(["Expected", *(f"{n.total() / sides:.1f} each" for n in analysis.faces)]))
    _fill("#review-faces", rows)


def _row(cells: list[str], scope: str = "row") -> Any:
    row = document.createElement("tr")
    for column, text in enumerate(cells):
        heading = scope == "col" or column == 0
        cell = row.appendChild(_element("th" if heading else "td", text))
        if heading:
            cell.scope = scope
    return row


def _element(tag: str, text: str) -> Any:
    element = document.createElement(tag)
    element.textContent = text
    return element


def _fill(selector: str, children: Iterable[Any]) -> None:
    find(selector).replaceChildren(*children)
