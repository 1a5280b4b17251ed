"""Make a game of a text that has been tried: choose its opponent, play it, or link to it."""

from pig_core.match import Seat
from pig_core.odds.stored import solution_name
from pig_core.players import HUMAN, PERFECT
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.workshop.catalogue import WorkshopCatalogue, custom_id, is_custom, name_in
from pig_web.workshop.findings import Findings, is_own, name_of, own_key
from pig_web.workshop.played import run


def key_of(id: str) -> str:
    """Turn an id from a link into its key in the workshop's menus."""
    return own_key(name_in(id)) if is_custom(id) else id


def opponents(page: Page, found: Findings | None, is_from_a_link: bool) -> dict[str, str]:
    """List the possible opponents' names by key, the likeliest first."""
    own = found.strategies if found else []
    asked = [key for key in map(key_of, page.link.players[1:2]) if key in own or not is_own(key)]
    keys = [*asked, *own] if is_from_a_link else [*own, *asked]
    keys += [PERFECT, *page.catalogue.shipped.strategies, HUMAN]
    return {key: "a person" if key == HUMAN else page.catalogue.level(name_of(key)) for key in keys}


def play(page: Page, found: Findings, solution: bytes, opponent: str, edited_from: str) -> None:
    """Start a game of the text, which only now runs on the page. `solution` may be empty."""
    catalogue: WorkshopCatalogue = page.features["workshop"]
    defined = run(found.source).variants
    variants = {name_of(key): defined[name_of(key)] for key in found.titles if is_own(key)}
    catalogue.add(found.source, variants, map(name_of, found.strategies), edited_from)
    first, second, *_ = *page.match.seats, Seat()
    seats = Seat(first.name), Seat(second.name, _id_of(opponent, found))
    id = _id_of(found.chosen, found)
    if solution:
        page.browser.solved.keep(solution_name(id, found.target), solution)
    page.flow.play(Answer("ok", str(found.target), id, seats))


def play_the_link(page: Page, texts: list[str]) -> bool:
    """Start the very game that the link describes. Return False if its texts don't define that."""
    catalogue: WorkshopCatalogue = page.features["workshop"]
    link = page.link
    for text in texts:
        catalogue.add(text, *run(text))
    if not (
        catalogue.rule_set(link.asked["variant"]) and all(map(catalogue.can_play, link.players))
    ):
        return False
    seats = tuple(Seat("", player) for player in link.players)
    page.flow.init(Answer("ok", link.asked["target"], link.asked["variant"], seats, card=link.card))
    return True


def query_for(found: Findings, opponent: str) -> str:
    """Make a link's query, with only the choices that its reader would not get anyway."""
    query, own = {}, [key for key in found.titles if is_own(key)]
    if found.chosen != next(iter(own), "classic"):
        query["variant"] = _id_of(found.chosen, found)
    if not found.is_its_own_target:
        query["target"] = str(found.target)
    if opponent and opponent != next(iter(found.strategies), PERFECT):
        query["opponent"] = _id_of(opponent, found)
    return "&".join(f"{name}={value}" for name, value in query.items())


def _id_of(key: str, found: Findings) -> str:
    return custom_id(name_of(key), found.source) if is_own(key) else key
