"""The game that a tried text makes: who it is against, playing it, and a link to it."""

from urllib.parse import urlencode

from pig_core.match import Seat
from pig_core.players import HUMAN, PERFECT
from pig_web.catalogue import custom_id, is_custom, name_in
from pig_web.ports import Answer
from pig_web.wiring import Page
from pig_web.workshop.sandbox import run
from pig_web.workshop.trial import Trial, is_own, name_of, own_key


def key_of(id: str) -> str:
    """In the workshop's menus, for an id that a link names."""
    return own_key(name_in(id)) if is_custom(id) else id


def opponents(page: Page, trial: Trial | None, is_from_a_link: bool) -> dict[str, str]:
    """Their names by key, the likeliest first."""
    own = list(trial.strategies) if trial else []
    asked = [key for key in map(key_of, page.link.players[1:2]) if key in own or not is_own(key)]
    keys = [*asked, *own] if is_from_a_link else [*own, *asked]
    keys += [PERFECT, *page.catalogue.shipped.strategies, HUMAN]
    return {key: "a person" if key == HUMAN else page.catalogue.level(name_of(key)) for key in keys}


def play(page: Page, trial: Trial, opponent: str, edited_from: str) -> None:
    variants = {name_of(key): each for key, each in trial.variants.items() if is_own(key)}
    page.catalogue.add(trial.box.source, variants, map(name_of, trial.strategies), edited_from)
    page.draw_menu()
    first, second, *_ = *page.table.match.seats, Seat()
    seats = Seat(first.name), Seat(second.name, _id_of(opponent, trial))
    id, target = _id_of(trial.chosen, trial), trial.variant.target
    if trial.solution and (variant := page.catalogue.rule_set(id)):
        page.browser.tables.keys[variant, target] = trial.solution.key  # so it is not solved again
    page.controller.init(Answer("ok", str(target), id, seats))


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


def query_for(trial: Trial, opponent: str) -> str:
    """The choices that whoever opens the link would not get anyway."""
    query, own = {}, [key for key in trial.variants if is_own(key)]
    if trial.chosen != next(iter(own), "classic"):
        query["variant"] = _id_of(trial.chosen, trial)
    if trial.variant.target != trial.variants[trial.chosen].target:
        query["target"] = str(trial.variant.target)
    if opponent and opponent != next(iter(trial.strategies), PERFECT):
        query["opponent"] = _id_of(opponent, trial)
    return f"?{urlencode(query)}" if query else ""


def _id_of(key: str, trial: Trial) -> str:
    return custom_id(name_of(key), trial.box.source) if is_own(key) else key
