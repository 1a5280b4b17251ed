"""The game that a tried text makes: who it is against, playing it, and a link to it."""

from urllib.parse import urlencode

from pig_core.match import Seat
from pig_core.odds.stored import solution_name
from pig_core.players import HUMAN, PERFECT
from pig_web.catalogue import custom_id, is_custom, name_in
from pig_web.ports import Answer
from pig_web.wiring import Page
from pig_web.workshop.findings import Findings, is_own, name_of, own_key
from pig_web.workshop.sandbox import run


def key_of(id: str) -> str:
    """In the workshop's menus, for an id that a link names."""
    return own_key(name_in(id)) if is_custom(id) else id


def opponents(page: Page, found: Findings | None, is_from_a_link: bool) -> dict[str, str]:
    """Their names by key, the likeliest first."""
    own = found.strategies if found else []
    asked = [key for key in map(key_of, page.link.players[1:2]) if key in own or not is_own(key)]
    keys = [*asked, *own] if is_from_a_link else [*own, *asked]
    keys += [PERFECT, *page.catalogue.shipped.strategies, HUMAN]
    return {key: "a person" if key == HUMAN else page.catalogue.level(name_of(key)) for key in keys}


def play(page: Page, found: Findings, table: bytes, opponent: str, edited_from: str) -> None:
    """Only now does the text run on the page. `table` is empty if it has not been solved."""
    defined = run(found.source).variants
    variants = {name_of(key): defined[name_of(key)] for key in found.titles if is_own(key)}
    page.catalogue.add(found.source, variants, map(name_of, found.strategies), edited_from)
    page.draw_menu()
    first, second, *_ = *page.table.match.seats, Seat()
    seats = Seat(first.name), Seat(second.name, _id_of(opponent, found))
    id = _id_of(found.chosen, found)
    if table:
        page.browser.tables.keep(solution_name(id, found.target), table)
    page.controller.play(Answer("ok", str(found.target), id, seats))


def play_the_challenge(page: Page, texts: list[str]) -> bool:
    """False if the link's texts are not the ones that it names."""
    for text in texts:
        page.catalogue.add(text, *run(text))
    page.draw_menu()
    asked = page.link.fill(Answer("", "", "", page.table.match.seats))
    players = [seat.player for seat in asked.seats]
    if not (page.catalogue.rule_set(asked.variant) and all(map(page.catalogue.can_play, players))):
        return False
    page.controller.init(asked._replace(button="ok"))
    return True


def query_for(found: Findings, opponent: str) -> str:
    """The choices that whoever opens the link would not get anyway."""
    query, own = {}, [key for key in found.titles if is_own(key)]
    if found.chosen != next(iter(own), "classic"):
        query["variant"] = _id_of(found.chosen, found)
    if not found.is_its_own_target:
        query["target"] = str(found.target)
    if opponent and opponent != next(iter(found.strategies), PERFECT):
        query["opponent"] = _id_of(opponent, found)
    return f"?{urlencode(query)}" if query else ""


def _id_of(key: str, found: Findings) -> str:
    return custom_id(name_of(key), found.source) if is_own(key) else key
