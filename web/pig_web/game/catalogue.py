"""What an id means: a rule set or a computer player, shipped with the site or custom.

A shipped one's id is its function's name. A custom one comes from a workshop text, and its id is
that name, a `~` and the hash of the text. So an id always leads to the very text that it was made
from, and never to a namesake. No other module knows how an id is put together.
"""

import linecache
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from pig_core.check.mistakes import explain
from pig_core.lookahead import has_target
from pig_core.match import Match
from pig_core.odds.limits import IN_PAGE
from pig_core.players import HUMAN, PERFECT, Strategy
from pig_core.rules import Variant
from pig_web.game.words import common, endings
from pig_web.language import tr
from pig_web.ports import Defined, MenuEntry, Site, WorkshopCode
from pig_web.workshop.texts import Texts, hash_of

_MARK = "~"


class WorkshopNeeded(Exception):
    """The text is here, but the workshop, which runs it, has not been downloaded."""


class Catalogue:
    def __init__(self, site: Site, texts: Texts, workshop: WorkshopCode) -> None:
        self.shipped, self.preselected = site.shipped, site.preselected
        self.offered = {id: site.shipped.variants[id] for id in site.offered}
        self._texts, self._workshop = texts, workshop
        self._has_workshop = "workshop" in site.features
        self._defined: dict[str, Defined] = {}  # by the hash of each text that has been run
        self._ids: dict[Callable[..., object], str] = {}  # of each custom function in use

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

    def can_play(self, id: str) -> bool:
        return id in (HUMAN, PERFECT) or self.strategy(id) is not None

    def id_of(self, variant: Variant) -> str:
        return self._ids.get(variant.rule, variant.id)

    def ids_in(self, match: Match) -> list[str]:
        return [self.id_of(match.game.variant), *(seat.player for seat in match.seats)]

    def is_gone(self, id: str) -> bool:
        """Whether a rule set is, as far as can be told without running its text."""
        if is_custom(id) and _hash_in(id) not in self._defined:
            return self.text(id) is None
        return self.rule_set(id) is None

    def title(self, id: str, last_known: str = "") -> str:
        """Of a rule set, even one that is gone. No text is run."""
        if id in self.shipped.variants:
            return tr(self.shipped.variants[id].title)
        titles = {entry.id: entry.title for entry in self.menu() if entry.kind == "variant"}
        title = (last_known or titles.get(id) or name_in(id))[:80]
        is_marked = title.endswith(common.from_the_workshop(""))
        return common.from_the_workshop(title) if is_custom(id) and not is_marked else title

    def has_target(self, id: str) -> bool:
        """Whether a rule set is played to a winning score, as far as is known. No text is run."""
        if id in self.shipped.variants:
            return has_target(self.shipped.variants[id])
        return not any(entry.id == id and not entry.target for entry in self.menu())

    def level(self, id: str, match: Match | None = None) -> str:
        """What a computer player is called, in this game if one is given."""
        if id != PERFECT:
            return name_in(id)[:40] if is_custom(id) else tr(id[:40])
        if not match:
            return tr("perfect")
        can_be_solved = len(match.seats) == 2 and match.game.target <= IN_PAGE.target
        return tr("perfect") if can_be_solved and not match.is_approximate else tr("strongest")

    def for_the_worker(self, variant: Variant) -> tuple[str, str]:
        """Its text, which is empty if it ships, and its name."""
        return self.text(self.id_of(variant)) or "", variant.id

    def text(self, id: str) -> str | None:
        """The workshop text that defines it, if there is one."""
        return self._texts.get(_hash_in(id)) if is_custom(id) and self._has_workshop else None

    def texts_in(self, match: Match) -> list[str]:
        return list(dict.fromkeys(text for text in map(self.text, self.ids_in(match)) if text))

    def to_pass_on(self, match: Match) -> tuple[list[str], list[str]]:
        """Its ids and texts, with each text cut down to what the game uses.

        The rest of a text may be other people's work, or their chat.
        """
        ids, new_ids, excerpts = self.ids_in(match), dict[str, str](), []
        for text in self.texts_in(match):
            from_it = [id for id in ids if self.text(id) == text]
            excerpts.append(self._workshop.excerpt(text, {name_in(id) for id in from_it}))
            new_ids |= {id: custom_id(name_in(id), excerpts[-1]) for id in from_it}
        return [new_ids.get(id, id) for id in ids], excerpts

    def keep_texts(self, ids: Iterable[str]) -> bool:
        """Make sure that the texts behind these ids are stored. False if there is no room."""
        return all(self._texts.keep(_hash_in(id)) for id in ids if is_custom(id))

    def menu(self) -> list[MenuEntry]:
        entries = self._texts.menu() if self._has_workshop else []
        return [entry for entry in entries if is_custom(entry.id)]

    def add(
        self,
        text: str,
        variants: Mapping[str, Variant],
        strategies: Iterable[str],
        edited_from: str = "",
    ) -> None:
        """Put what a text defines in the menu. `edited_from` is the hash of its earlier version,
        whose entries give way to those with the same name and title."""
        entries = [_entry(custom_id(name, text), variant) for name, variant in variants.items()]
        entries += [MenuEntry("strategy", custom_id(name, text), name) for name in strategies]
        new = {(entry.kind, name_in(entry.id), entry.title) for entry in entries}
        for entry in self.menu():
            is_a_version = _hash_in(entry.id) in (hash_of(text), edited_from)
            if not (is_a_version and (entry.kind, name_in(entry.id), entry.title) in new):
                entries.append(entry)
        self._texts.add(text, entries)

    def explain(self, error: Exception, function: Callable[..., object]) -> str:
        """An error in a rule or a strategy, with the line of its author's text."""
        traceback.print_exception(error)  # for the console; it also loads the source into linecache
        mistake = explain(error, function)
        text = self.text(self._ids.get(function, ""))
        return mistake.worded(text or "".join(linecache.getlines(mistake.file)))

    def _defining(self, id: str) -> Defined:
        """A stored text is run only when a game needs it."""
        if not is_custom(id):
            return self.shipped
        if _hash_in(id) not in self._defined:
            text = self.text(id)
            if text is None:
                return Defined({}, {})
            if not self._workshop.is_loaded():
                raise WorkshopNeeded
            variants, strategies = self._workshop.run(text)
            retitled = {name: self._with_its_own_title(each) for name, each in variants.items()}
            self._defined[_hash_in(id)] = Defined(retitled, strategies)
        return self._defined[_hash_in(id)]

    def _with_its_own_title(self, variant: Variant) -> Variant:
        """An edited copy must not pass for the rule set that it was copied from."""
        if not has_a_shipped_title(variant, self.shipped):
            return variant
        return replace(variant, title=common.from_the_workshop(variant.title))


def has_a_shipped_title(variant: Variant, shipped: Defined) -> bool:
    titles = (each.title.casefold() for each in shipped.variants.values())
    return " ".join(variant.title.casefold().split()) in titles


def _entry(id: str, variant: Variant) -> MenuEntry:
    target = str(variant.target) if has_target(variant) else ""
    return MenuEntry("variant", id, variant.title[:80], endings.help(variant)[:600], target)


def custom_id(name: str, text: str) -> str:
    return f"{name}{_MARK}{hash_of(text)}"


def is_custom(id: str) -> bool:
    return _MARK in id


def name_in(id: str) -> str:
    return id.partition(_MARK)[0]


def _hash_in(id: str) -> str:
    return id.partition(_MARK)[2]
