"""Add what has been written in the workshop to the game's catalogue.

The id of such a rule set or strategy is its function's name, a `~` and the hash of its text. So an
id always leads to the very text that it was made from, and never to a namesake.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from pig_core.lookahead import has_target
from pig_core.match import Match
from pig_core.players import Strategy
from pig_core.rules import Variant
from pig_web.game.catalogue import Catalogue, Defined, NotDownloaded
from pig_web.game.page import Page
from pig_web.game.words import endings
from pig_web.language import tr
from pig_web.workshop.texts import MenuEntry, Texts, hash_of

_MARK = "~"


class WorkshopCatalogue(Catalogue):
    def __init__(self, page: Page) -> None:
        super().__init__(page.site)
        self.has_computers = page.catalogue.has_computers
        self._page, self._texts = page, Texts(page.browser.storage)
        self._defined: dict[str, Defined] = {}  # by the hash of each text that has been run
        self._ids: dict[Callable[..., object], str] = {}  # of each of their functions in use
        page.catalogue = page.features["workshop"] = self

    def rule_set(self, id: str) -> Variant | None:
        variant = self._defining(id).variants.get(name_in(id))
        if variant and is_custom(id):
            self._ids[variant.rule] = id
        return variant

    def strategy(self, id: str) -> Strategy | None:
        player = self._defining(id).strategies.get(name_in(id))
        if player and is_custom(id):
            self._ids[player] = id
        return player

    def id_of(self, variant: Variant) -> str:
        return self._ids.get(variant.rule, variant.id)

    # These four are asked about games in a list, so they run no text.

    def is_gone(self, id: str) -> bool:
        if is_custom(id) and _hash_in(id) not in self._defined:
            return self.text(id) is None
        return super().is_gone(id)

    def title(self, id: str, last_known: str = "") -> str:
        if not is_custom(id):
            return super().title(id, last_known)
        titles = {entry.id: entry.title for entry in self.menu() if entry.kind == "variant"}
        title = (last_known or titles.get(id) or name_in(id))[:80]
        return title if title.endswith(from_the_workshop("")) else from_the_workshop(title)

    def has_target(self, id: str) -> bool:
        if not is_custom(id):
            return super().has_target(id)
        return not any(entry.id == id and not entry.target for entry in self.menu())

    def level(self, id: str, is_perfect: bool = True) -> str:
        return name_in(id)[:40] if is_custom(id) else super().level(id, is_perfect)

    def text(self, id: str) -> str | None:
        """Return the stored text that defines an id, if there is one."""
        return self._texts.get(_hash_in(id)) if is_custom(id) else None

    def text_of(self, function: Callable[..., object]) -> str:
        return self.text(self._ids.get(function, "")) or ""

    def keep_texts(self, ids: Iterable[str]) -> bool:
        return all(self._texts.keep(_hash_in(id)) for id in ids if is_custom(id))

    def to_pass_on(self, match: Match) -> tuple[list[str], str]:
        """Cut each text down to what the match uses. The rest may be other people's work."""
        ids, new_ids, excerpts = self.ids_in(match), dict[str, str](), []
        for text in dict.fromkeys(filter(None, map(self.text, ids))):
            from_it = [id for id in ids if self.text(id) == text]
            excerpts.append(self._later.excerpt(text, {name_in(id) for id in from_it}))
            new_ids |= {id: custom_id(name_in(id), excerpts[-1]) for id in from_it}
        fragment = self._later.to_fragment(*excerpts) if excerpts else ""
        return [new_ids.get(id, id) for id in ids], fragment

    async def download_for(self, ids: Iterable[str]) -> None:
        if any(map(self.text, ids)):
            await self._page.browser.parts.fetch("workshop")

    def when_ready(self, action: Callable[[], object]) -> None:
        async def download_and_try_again() -> None:
            if await self._page.browser.parts.fetch("workshop"):
                self._page.notices.clear("download")
                action()
            else:
                self.download_failed(lambda: self.when_ready(action))

        try:
            action()
        except NotDownloaded:
            self._page.browser.clock.start(download_and_try_again())

    def download_failed(self, try_again: Callable[[], object]) -> None:
        what = tr("The download of the workshop failed. Check the connection.")
        self._page.notices.show_failed_download(what, try_again)

    def menu(self) -> list[MenuEntry]:
        return [entry for entry in self._texts.menu() if is_custom(entry.id)]

    def add(
        self,
        text: str,
        variants: Mapping[str, Variant],
        strategies: Iterable[str],
        edited_from: str = "",
    ) -> None:
        """Put what a text defines in the prompt's menus.

        `edited_from` is the hash of the text's earlier version, whose entries give way to those
        with the same name and title.
        """
        entries = [_entry(custom_id(name, text), variant) for name, variant in variants.items()]
        entries += [MenuEntry("strategy", custom_id(name, text), name) for name in strategies]
        new = {(entry.kind, name_in(entry.id), entry.title) for entry in entries}
        for entry in self.menu():
            is_a_version = _hash_in(entry.id) in (hash_of(text), edited_from)
            if not (is_a_version and (entry.kind, name_in(entry.id), entry.title) in new):
                entries.append(entry)
        self._texts.add(text, entries)

    @property
    def _later(self) -> Any:
        """Return the module later.py, which runs texts. Raises NotDownloaded if it is not here."""
        if later := self._page.browser.parts.loaded("workshop"):
            return later
        raise NotDownloaded

    def _defining(self, id: str) -> Defined:
        """Return all that is defined beside an id. A stored text is first run here."""
        if not is_custom(id):
            return self.shipped
        if _hash_in(id) not in self._defined:
            text = self.text(id)
            if text is None:
                return Defined({}, {})
            variants, strategies = self._later.run(text)
            retitled = {name: self._with_its_own_title(each) for name, each in variants.items()}
            self._defined[_hash_in(id)] = Defined(retitled, strategies)
        return self._defined[_hash_in(id)]

    def _with_its_own_title(self, variant: Variant) -> Variant:
        """Mark an edited copy, so that it can't pass for the rule set that it was copied from."""
        if not self.shipped.has_the_title_of(variant):
            return variant
        return replace(variant, title=from_the_workshop(variant.title))


def from_the_workshop(title: str) -> str:
    return tr("{title} (workshop)", title=title)


def custom_id(name: str, text: str) -> str:
    return f"{name}{_MARK}{hash_of(text)}"


def is_custom(id: str) -> bool:
    return _MARK in id


def name_in(id: str) -> str:
    return id.partition(_MARK)[0]


def _hash_in(id: str) -> str:
    return id.partition(_MARK)[2]


def _entry(id: str, variant: Variant) -> MenuEntry:
    target = str(variant.target) if has_target(variant) else ""
    return MenuEntry("variant", id, variant.title[:80], endings.help(variant)[:600], target)
