"""What the class's buttons do: add, mend and remove hand-ins, and show how they rank."""

from asyncio import TimerHandle
from typing import NamedTuple, Protocol

from pig_core.lookahead import has_target
from pig_core.odds.ranking import Standing, as_csv
from pig_core.players import PERFECT
from pig_web.game.page import Page
from pig_web.saving import keys
from pig_web.workshop.catalogue import WorkshopCatalogue, from_the_workshop, is_custom, name_in
from pig_web.workshop.findings import NOT_FINISHED, PAUSE, Ranking, game_in_words
from pig_web.workshop.hand_ins import class_list, reading
from pig_web.workshop.hand_ins.class_list import MAX_HAND_INS, ClassList, StoredClass
from pig_web.workshop.hand_ins.hand_in import HandIn
from pig_web.workshop.hand_ins.marking import Definition, Marking
from pig_web.workshop.parsing import MAX_LENGTH, strategy_names

_NOT_SAVED = "The class can’t be saved: the browser’s storage is full or blocked. Press Download."
_LONGEST_NAME = 60


class Row(NamedTuple):
    """A row of the ranking. A hand-in has one, or one for each of its strategies."""

    hand_in: str  # its key
    standing: Standing
    strategy: Definition | None  # None while it has no figure


class ClassView(Protocol):
    def show_the_class(self, is_showing: bool) -> None: ...
    def put_hand_in(self, hand_in: HandIn | None) -> None: ...
    def draw_the_class(self, flow: "ClassFlow") -> None: ...
    def say(self, message: str) -> None: ...


class ClassFlow:
    """view.py draws this, and tests pass a fake in its place."""

    def __init__(self, view: ClassView, page: Page) -> None:
        self.is_showing = False
        self.stored = StoredClass(page.browser)
        self.contents = ClassList()
        self.open_key = ""  # of the hand-in that is in the editor
        self.removed: list[dict[str, HandIn]] = []  # what each Remove took, for Undo
        self._view, self._page = view, page
        self._catalogue: WorkshopCatalogue = page.features["workshop"]
        self.marking = Marking(self._rule_set(), page, self._draw)
        self._typing: TimerHandle | None = None
        page.browser.storage.on_change(class_list.KEY, self._follow_another_tab)

    def show(self) -> None:
        self.is_showing, self.contents = True, self.stored.read()
        self._view.show_the_class(True)
        self.open("")
        self._say(self._about_missing_rules())

    def leave(self) -> None:
        self.is_showing = False
        self.marking.stop()
        self._view.show_the_class(False)

    # Changing the list.

    def paste(self, text: str) -> None:
        if len(text) > reading.MAX_PASTE:
            self._say(f"Nothing was added: a paste can have {reading.MAX_PASTE:,} characters.")
        else:
            self._add(reading.in_a_paste(text))

    def open_files(self, files: list[tuple[str, bytes]]) -> None:
        """Add the hand-ins in these files. A downloaded class brings its rules to an empty list."""
        found, downloaded = [], ClassList()
        for name, content in files:
            if not name.lower().endswith(".json"):
                found += reading.in_a_file(name, content)
            elif saved := class_list.from_json(content.decode(errors="replace").lstrip("\ufeff")):
                found += saved.hand_ins.values()
                downloaded = saved
            else:
                found.append(HandIn(name, "", "its file is not a downloaded class, or is damaged"))
        if downloaded.rules and len(files) == 1 and not self.contents.hand_ins:
            self.contents.rules = downloaded.rules
        self._add(found, are_from_files=True)

    def open(self, key: str) -> None:
        """Put a hand-in in the editor, or with no key, put the editor away."""
        self.open_key = key if key in self.contents.hand_ins else ""
        self._view.put_hand_in(self.contents.hand_ins.get(key))
        self._rank()

    def typed(self, text: str, replaces_all: bool = False) -> None:
        """Take an edit. Replacing all of a text matters only to a draft, and not here."""
        self.marking.forget_the_meeting()
        if hand_in := self.contents.hand_ins.get(self.open_key):
            self._edit(text=text, trouble="", original=hand_in.original or hand_in.text)

    def rename(self, name: str) -> None:
        self._edit(new_name=name)

    def remove(self, key: str) -> None:
        name = self.names()[key]
        self._remove([key])
        self._say(f"{name} is removed.")

    def remove_all(self) -> None:
        def go_ahead() -> None:
            self._remove(list(self.contents.hand_ins))
            self._say("All are removed.")

        self._page.view.confirm("Remove all of the hand-ins?", "Remove all", go_ahead)

    def undo(self) -> None:
        """Bring back what was last removed, in its old place."""
        if self.removed and self._has_room_for(len(self.removed[-1])):
            self.contents.hand_ins = dict(
                sorted((self.contents.hand_ins | self.removed.pop()).items())
            )
            self._store_and_rank()
            self._say("It is back in the list.")

    def work_with(self, rule_set: str) -> None:
        self.contents.rules = rule_set
        self._store_and_rank()
        self._say("")

    def meet(self, first: str, second: str) -> None:
        """Play two against each other. Each is a row's key, or the id of a shipped computer."""
        rows = self.rows()
        for id in PERFECT, *self._catalogue.shipped.strategies:
            rows[id] = Row("", Standing(id), Definition("", id))
        one, other = rows[first], rows[second]
        if one.strategy and other.strategy:
            names = one.standing.name, other.standing.name
            self.marking.meet(names, (one.strategy, other.strategy))
        else:
            name = (other if one.strategy else one).standing.name
            self.marking.forget_the_meeting()
            self.marking.meeting = f"No result: press again once {name} has a figure."
        self._draw()

    # What there is to show.

    def rule_sets(self) -> dict[str, str]:
        """List the titles of the game's rule sets, and those played from the workshop, by id."""
        titles = {id: each.title for id, each in self._catalogue.shipped.variants.items()}
        for entry in self._catalogue.menu():
            if entry.kind == "variant":
                titles[entry.id] = from_the_workshop(entry.title)
        return titles

    def rules(self) -> str:
        """Return the id of the rule set that the teacher chose, or else that of the usual one."""
        offered = self.rule_sets()
        chosen, linked = self.contents.rules, self._page.link.asked.get("variant")
        # An edit of the teacher's own rule set gives it a new id.
        edited = [id for id in offered if is_custom(id) and name_in(id) == name_in(chosen)]
        choices = chosen, *edited, linked, "classic", *offered
        return next(id for id in choices if id in offered)

    def names(self) -> dict[str, str]:
        """Name each hand-in, by key. The second to have a name gets "(2)" after it."""
        names: dict[str, str] = {}
        for key, each in self.contents.hand_ins.items():
            name = first = _name_of(each)[:_LONGEST_NAME]
            number = 1
            while name in names.values():
                number += 1
                name = f"{first} ({number})"
            names[key] = name
        return names

    def rows(self) -> dict[str, Row]:
        """Make the rows, in the order of the list. A hand-in's first row has that hand-in's key."""
        rows = {}
        for key, name in self.names().items():
            hand_in = self.contents.hand_ins[key]
            results = None if hand_in.trouble else self.marking.results.get(hand_in.text)
            results = results or [Standing("", trouble=hand_in.trouble or "waiting…")]
            for number, each in enumerate(results):
                standing = each._replace(name=f"{name}: {each.name}" if len(results) > 1 else name)
                strategy = None if each.trouble else Definition(hand_in.text, each.name)
                rows[f"{key} {number}" if number else key] = Row(key, standing, strategy)
        return rows

    def ranking(self) -> Ranking:
        standings = {key: row.standing for key, row in self.rows().items()}
        is_finished = all(
            each.trouble or each.text in self.marking.results
            for each in self.contents.hand_ins.values()
        )
        heading = game_in_words(*self._game())
        players = {key: each.name for key, each in standings.items()}
        players |= {id: id for id in (PERFECT, *self._catalogue.shipped.strategies)}
        return Ranking(heading, standings, is_finished, players, self.marking.meeting)

    def csv(self) -> str | None:
        ranking = self.ranking()
        if ranking.is_finished:
            return as_csv(ranking.standings.values(), *self._game())
        self._say(NOT_FINISHED)
        return None

    def as_a_file(self) -> tuple[str, str]:
        return "class.json", self.contents.as_json()

    def _rule_set(self) -> Definition:
        id = self.rules()
        return Definition(self._catalogue.text(id) or "", name_in(id))

    def _game(self) -> tuple[str, int | None]:
        """Return the rule set's title, and its target if it has one."""
        id = self.rules()
        if variant := self._catalogue.shipped.variants.get(id):
            return variant.title, variant.target if has_target(variant) else None
        target = next(entry.target for entry in self._catalogue.menu() if entry.id == id)
        return self.rule_sets()[id], int(target) if target else None

    def _add(self, found: list[HandIn], are_from_files: bool = False) -> None:
        """Add hand-ins, apart from those that are here already, as when a sheet is pasted again.

        A paste with no name is always added, since two pupils may have written the very same.
        """
        here = self.contents.hand_ins.values()
        known = {(each.name, each.text) for each in here}
        known |= {(each.name, each.original) for each in here if each.original}
        new = []
        for each in found:
            if (each.name, each.text) not in known or not (each.name or are_from_files):
                new.append(each)
        if not self._has_room_for(len(new)):
            return
        for hand_in in new:
            taken = {*self.contents.hand_ins, *(key for each in self.removed for key in each)}
            key = keys.with_the_time("", self._page.browser.clock.now(), taken.__contains__)
            self.contents.hand_ins[key] = hand_in
        self.contents.rules = self.contents.rules or self.rules()
        self._store_and_rank()
        said = [f"Added {len(new)}. The list has {len(self.contents.hand_ins)}."]
        if len(new) < len(found):
            said.append(f"{len(found) - len(new)} of these were in it already.")
        if troubled := sum(1 for each in new if each.trouble):
            said.append(f"Check {troubled} of them: the ranking says why.")
        self._say(" ".join([*said, self._about_missing_rules()]).strip())

    def _has_room_for(self, count: int) -> bool:
        total = len(self.contents.hand_ins) + count
        if total > MAX_HAND_INS:
            self._say(f"Nothing was added: that makes {total}, and the list takes {MAX_HAND_INS}.")
        return total <= MAX_HAND_INS

    def _remove(self, unwanted: list[str]) -> None:
        self.removed.append({key: self.contents.hand_ins.pop(key) for key in unwanted})
        self.marking.forget_the_meeting()
        if self.open_key in unwanted:
            self.open("")
        self._store_and_rank()

    def _edit(self, **changes: str) -> None:
        """Store a change to the open hand-in at once, and rank it when the typing pauses."""
        if hand_in := self.contents.hand_ins.get(self.open_key):
            self.contents.hand_ins[self.open_key] = hand_in._replace(**changes)
            self.stored.write(self.contents)
            self._say("")
            if self._typing:
                self._typing.cancel()
            self._typing = self._page.browser.clock.call_later(PAUSE, self._rank)

    def _follow_another_tab(self) -> None:
        self.marking.forget_the_meeting()
        was_open = self.contents.hand_ins.get(self.open_key)
        self.contents = self.stored.read()
        if self.is_showing and self.contents.hand_ins.get(self.open_key) != was_open:
            self.open(self.open_key)
        self._rank()

    def _store_and_rank(self) -> None:
        self.stored.write(self.contents)
        self._rank()

    def _rank(self) -> None:
        if not self.is_showing:
            return
        rule_set = self._rule_set()
        if rule_set != self.marking.rules:
            self.marking.stop()
            self.marking = Marking(rule_set, self._page, self._draw)
        open_first = sorted(
            self.contents.hand_ins.items(), key=lambda each: each[0] != self.open_key
        )
        self.marking.rank([each.text for _, each in open_first if not each.trouble])
        self._draw()

    def _draw(self) -> None:
        self._view.draw_the_class(self)

    def _say(self, message: str) -> None:
        self._view.say(message if self.stored.store_the_rest() else f"{message} {_NOT_SAVED}")

    def _about_missing_rules(self) -> str:
        if self.contents.rules in ("", self.rules()):
            return ""
        return "The class’s rule set has changed or gone, so check the Rules menu."


def _name_of(hand_in: HandIn) -> str:
    """Return the name that a hand-in was given, or else that of its first strategy."""
    if given := " ".join((hand_in.new_name or hand_in.name).split()):
        return given
    functions = strategy_names(hand_in.text[:MAX_LENGTH])
    return functions[0] if functions else "No name"
