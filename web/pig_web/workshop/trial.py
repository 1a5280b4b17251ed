"""One text, tried: its mistakes first, and then its figures as each is worked out."""

from collections.abc import Callable
from typing import TypeVar

from pig_core.check.checker import check
from pig_core.check.mistakes import Mistake, explain
from pig_core.lookahead import has_target
from pig_core.players import PERFECT, Strategy
from pig_core.rules import Variant
from pig_core.solver.limits import IN_PAGE, Unsolvable
from pig_core.solver.step2_draw.turns import START, Turn
from pig_core.solver.step4_answer.chain import Chain, Side, best_side
from pig_core.solver.step4_answer.duel import meet, side_of
from pig_core.solver.step4_answer.ranking import Standing, against_perfect
from pig_core.solver.stored import TableStore, load_or_solve
from pig_core.work import Work
from pig_web.ports import Defined
from pig_web.workshop import picture
from pig_web.workshop.sandbox import FILE, Sandbox

T = TypeVar("T")

# A text's function may have the same name as a shipped one, so its key in the menus starts so.
_OWN = "own "


def is_own(key: str) -> bool:
    return key.startswith(_OWN)


def name_of(key: str) -> str:
    return key.removeprefix(_OWN)


class Trial:
    def __init__(self, source: str, wanted: str, shipped: Defined, tables: TableStore) -> None:
        """`wanted` is the key of the rule set to work with, if there still is one."""
        self.box, self.shipped = Sandbox(source), shipped
        self._wanted, self._tables = wanted, tables
        self.is_checked = self.is_done = False
        self.mistakes: list[Mistake] = []
        self.printed: list[str] = []
        self.variants: dict[str, Variant] = {}  # those with no mistake, by key, its own first
        self.strategies: dict[str, Strategy] = {}  # its own that have no mistake, by key
        self.chosen = ""
        self.figures: list[str] = []
        self.standings: list[Standing] = []
        self.picture: picture.Picture | None = None
        self.meeting = ""
        self._best: Side | None = None
        self._perfect_points: list[int] = []

    @property
    def variant(self) -> Variant:
        return self.variants[self.chosen]

    def run(self) -> Work[None]:
        yield from self._check()
        self.is_checked = True
        if is_own(self.chosen) or self.strategies:
            yield from self._attempt(self._work_out(), self.variant.rule)
        self.is_done = True
        # A fork's build tries a strategy under every rule set.
        others = [each for key, each in self.shipped.variants.items() if key != self.chosen]
        for mistake in (yield from check({}, (), self.strategies.values(), others)):
            what = f"under other rules, {mistake.what}"
            self.mistakes.append(mistake._replace(is_warning=True, what=what))

    def draw(self, name: str) -> Work[None]:
        """The picture of this strategy, or of perfect play."""
        if self._perfect_points and name == PERFECT:
            self.picture = picture.of_perfect_play(self._perfect_points, self.variant.target)
        elif self._perfect_points and (player := self.strategies.get(name)):
            work = picture.hold_points(self._side(name))
            if points := (yield from self._attempt(work, player)):
                target = self.variant.target
                self.picture = picture.of_a_strategy(
                    player.__name__, points, self._perfect_points, target
                )

    def meet(self, first: str, second: str) -> Work[None]:
        self.meeting = "Working it out…"
        try:
            starting, following = yield from meet(self._side(first), self._side(second))
        except Unsolvable as why:
            self.meeting = f"No result: {why}."
        except Exception as error:  # each has met perfect play, but not these scores
            self.meeting = f"No result: {explain(error, file=FILE).what}."
        else:
            one, other = name_of(first), name_of(second)
            self.meeting = (
                f"{one} beats {other} {(starting + following) / 2:.2%} of the time:"
                f" {starting:.2%} when it starts, and {following:.2%} when it does not."
            )

    @property
    def is_solved(self) -> bool:
        return self._best is not None

    def _side(self, name: str) -> Side:
        assert self._best
        player = self.strategies.get(name) or self.shipped.strategies.get(name)
        return side_of(player, self._turn) if player else self._best

    def _check(self) -> Work[None]:
        box = self.box
        yield from box.load()
        found = yield from check({FILE: box.tree}, box.variants.values(), ())
        self._choose_rules(_without(box.variants, box.mistakes + found))
        players = _without(box.strategies, found)
        found += yield from check({}, (), players.values(), [self.variant])
        self.strategies = _without(box.strategies, found)
        self.mistakes = sorted(box.mistakes + found, key=lambda each: (each.is_warning, each.line))
        self.printed = list(box.printed)
        if self.strategies:
            self.standings = [
                Standing(each.name, trouble=f"line {each.line}: {each.what}")
                for each in self.mistakes
                if each.name and not each.is_warning and each.name not in box.variants
            ]

    def _choose_rules(self, own: dict[str, Variant]) -> None:
        self.variants = {**own, **self.shipped.variants}
        if self._wanted in self.variants:
            self.chosen = self._wanted
        elif not own and "classic" in self.variants:
            self.chosen = "classic"
        else:
            self.chosen = next(iter(self.variants))

    def _work_out(self) -> Work[None]:
        variant, target = self.variant, self.variant.target
        self.figures.append(
            f"{variant.title}, to {target}." if has_target(variant) else variant.title
        )
        turn = Turn(variant, target, IN_PAGE, horizon=1)
        first = yield from turn.node(START, 0, 0)
        row = turn.rows.rows[first.row]
        self.figures.append(
            f"A first roll ends the turn {1 - sum(g[0] for g in row.gains):z.1%} of the time."
        )
        solution = yield from load_or_solve(variant, target, IN_PAGE, self._tables)
        self.figures.append(
            f"With perfect play, the first player wins {solution.first_player_wins:.2%}."
        )
        self._turn, best = solution.turn, best_side(solution.turn, solution.table)
        self._best = best
        for player in self.strategies.values():
            self.standings.append(
                (yield from against_perfect(player, best, self._turn, self._trouble))
            )
        self._perfect_points = yield from picture.hold_points(best)
        yield from self.draw(PERFECT)
        yield from (chain := Chain(best, best)).explore()
        self.figures.append(f"A game takes {(yield from chain.turns()):.1f} turns on average.")

    def _trouble(self, error: Exception, player: Strategy) -> str:
        mistake = explain(error, player)
        self.mistakes.append(mistake)
        return f"line {mistake.line}: {mistake.what}"

    def _attempt(self, work: Work[T], culprit: Callable[..., object]) -> Work[T | None]:
        try:
            return (yield from work)
        except Unsolvable as why:
            self.figures.append(f"It can be played, but not solved here: {why}.")
        except Exception as error:
            self.mistakes.insert(0, explain(error, culprit))
        return None


def _without(defined: dict[str, T], mistakes: list[Mistake]) -> dict[str, T]:
    """Those of the text's rule sets or strategies that have none of these mistakes, by key."""
    wrong = {mistake.name for mistake in mistakes if not mistake.is_warning}
    working = {}
    for name, each in defined.items():
        parts = each.functions if isinstance(each, Variant) else []
        if wrong.isdisjoint([name, *(part.__name__ for part in parts)]):
            working[_OWN + name] = each
    return working
