"""One text, tried: its mistakes first, and then its figures as each is worked out."""

from collections.abc import Callable
from typing import TypeVar

from pig_core.check.checker import check
from pig_core.check.mistakes import Mistake, explain
from pig_core.players import PERFECT, STRATEGIES, Strategy
from pig_core.rules import VARIANTS, Variant
from pig_core.solver.chain import Chain, Side, best_side
from pig_core.solver.duel import meet, side_of
from pig_core.solver.ranking import Standing, against_perfect
from pig_core.solver.tables import TableStore, load_or_solve
from pig_core.solver.turn import START, Turn
from pig_core.solver.work import IN_PAGE, Unsolvable
from pig_core.work import Work
from pig_web.catalogue import MARK
from pig_web.workshop import picture
from pig_web.workshop.sandbox import Sandbox

T = TypeVar("T")
OWN = MARK  # ends the id by which the workshop's menus know one of the text's own functions


class Trial:
    def __init__(self, source: str, wanted: str, tables: TableStore) -> None:
        """`wanted` is the rule set to work with, if there still is one of that id."""
        self.box, self._wanted, self._tables = Sandbox(source), wanted, tables
        self.is_checked = self.is_done = False
        self.mistakes: list[Mistake] = []
        self.printed: list[str] = []
        self.variants: dict[str, Variant] = {}  # the sound ones, the text's own first
        self.strategies: dict[str, Strategy] = {}  # the text's sound ones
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
        if self.chosen.endswith(OWN) or self.strategies:
            yield from self._attempt(self._work_out(), self.variant.rule)
        self.is_done = True
        # A fork's build tries a strategy under every rule set.
        others = [
            each for name, each in VARIANTS.items() if MARK not in name and name != self.chosen
        ]
        for each in (yield from check({}, (), self.strategies.values(), others)):
            self.mistakes.append(
                each._replace(is_warning=True, what=f"under other rules, {each.what}")
            )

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
        except Exception as error:  # each has met perfect play, but not these scores
            self.meeting = (
                f"No result: {explain(error).what if not isinstance(error, Unsolvable) else error}."
            )
        else:
            one, other = first.removesuffix(OWN), second.removesuffix(OWN)
            self.meeting = (
                f"{one} beats {other} {(starting + following) / 2:.2%} of the time:"
                f" {starting:.2%} when it starts, and {following:.2%} when it does not."
            )

    @property
    def is_solved(self) -> bool:
        return self._best is not None

    def _side(self, name: str) -> Side:
        assert self._best
        player = self.strategies.get(name) or STRATEGIES.get(name)
        return side_of(player, self._turn) if player else self._best

    def _check(self) -> Work[None]:
        box = self.box
        yield from box.load()
        found = box.mistakes + (yield from check({box.file: box.tree}, box.variants.values(), ()))
        wrong = {mistake.name for mistake in found if not mistake.is_warning}
        self.variants = {
            name + OWN: each for name, each in box.variants.items() if name not in wrong
        }
        default = next(
            iter(self.variants), "classic" if "classic" in VARIANTS else next(iter(VARIANTS))
        )
        self.variants |= {name: each for name, each in VARIANTS.items() if MARK not in name}
        self.chosen = self._wanted if self._wanted in self.variants else default
        linted = {mistake.name for mistake in found[len(box.mistakes) :] if not mistake.is_warning}
        players = [each for name, each in box.strategies.items() if name not in linted]
        failed = yield from check({}, (), players, [self.variant])
        stopped = linted | {mistake.name for mistake in failed}
        self.strategies = {
            name + OWN: each for name, each in box.strategies.items() if name not in stopped
        }
        self.mistakes = sorted(
            found + failed, key=lambda mistake: (mistake.is_warning, mistake.line)
        )
        self.printed = list(box.printed)
        if self.strategies:
            self.standings = [
                Standing(each.name, trouble=f"line {each.line}: {each.what}")
                for each in self.mistakes
                if each.name and not each.is_warning and each.name not in box.variants
            ]

    def _work_out(self) -> Work[None]:
        variant, target = self.variant, self.variant.target
        self.figures.append(f"{variant.title}, to {target}.")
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
