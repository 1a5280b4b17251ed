"""A game of rounds: its card, and for a class the pots of this round."""

from pyscript import document

from pig_core.endings import rounds_of
from pig_core.match import Match, Step
from pig_web.browser.dom import element, fill, fill_table, find
from pig_web.game.words.labels import card


def draw_rounds(match: Match, step: Step | None) -> None:
    has_rounds = rounds_of(match.game.variant.ending) is not None
    if not step:
        document.body.classList.toggle("class-game", match.is_for_a_class)
        # The table has room for the card only at one seat.
        find(".felt" if match.is_for_a_class else "#rules-card").append(find("#card-frame"))
        find("#card-frame").hidden = not has_rounds
    if has_rounds and (not step or step.ends_turn):
        fill_table("#card", rows := card(match))
        find("#card").style.setProperty("--lines", sum(1 + len(row[1]) // 30 for row in rows))
        find("#card-frame").scrollTop = find("#card").offsetHeight
    find(".btn-back").hidden = not match.can_take_back
    if match.is_for_a_class:
        pots = [roll.after.turn_total for roll in match.turn if not roll.ends_turn]
        fill("#pots", [element("li", str(pot)) for pot in pots])
        find("#pots").style.setProperty("--pots", len(pots))
