"""One text, tried: its mistakes first, and then its figures as each is worked out."""

from collections.abc import Callable
from typing import TypeVar

from pig_core.check.checker import check
from pig_core.check.mistakes import Mistake, explain
from pig_core.lookahead import has_target
from pig_core.players import PERFECT, Strategy
from pig_core.progress import Progress
from pig_core.rules import Variant
from pig_core.solver.limits import IN_PAGE, TooLarge, Unsolvable
from pig_core.solver.perfect import load_or_solve
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.turns import Turns
from pig_core.solver.step4_answer.chain import Chain
from pig_core.solver.step4_answer.duel import meet
from pig_core.solver.step4_answer.ranking import Standing, against_perfect
from pig_core.solver.step4_answer.sides import BestSide, Side, side_of
from pig_core.solver.stored import TableStore
from pig_core.work import Work, part, watch
from pig_web.ports import Clock, Defined
from pig_web.workshop import picture
from pig_web.workshop.sandbox import FILE, Sandbox
from pig_web.workshop.suggestions import Smaller, largest_that_fits, text_with

T = TypeVar("T")

# A text's function may have the same name as a shipped one, so its key in the menus starts so.
_OWN = "own "
_PATIENCE = 1.0  # seconds of work before its progress is shown


def is_own(key: str) -> bool:
    return key.startswith(_OWN)


def own_key(name: str) -> str:
    return _OWN + name


def name_of(key: str) -> str:
    return key.removeprefix(_OWN)


class Trial:
    def __init__(
        self,
        source: str,
        wanted: str,
        usual: str,
        shipped: Defined,
        tables: TableStore,
        clock: Clock,
    ) -> None:
        """It works with the rule set whose key is `wanted`, or else its own, or else `usual`."""
        self.box, self.shipped = Sandbox(source), shipped
        self._wanted, self._usual, self._tables, self._clock = wanted, usual, tables, clock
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
        self.smaller: Smaller | None = None  # a change that would let it be solved
        self.smaller_text = ""  # with that change, if the rule set is its own
        self._best: Side | None = None
        self._perfect_holds: picture.Holds | None = None
        self._is_too_large = False
        self._started = clock.now()
        self._step: tuple[str, Progress] | None = None

    @property
    def variant(self) -> Variant:
        return self.variants[self.chosen]

    @property
    def working_on(self) -> str:
        if self.is_done:
            return ""
        if not self._step or self._clock.now() - self._started < _PATIENCE:
            return "Working it out…"
        return "{}: {}.".format(*self._step)

    def run(self) -> Work[None]:
        yield from self._check()
        self.is_checked = True
        if is_own(self.chosen) or self.strategies:
            yield from self._attempt(self._work_out(), self.variant.rule)
        if self._is_too_large:
            yield from self._attempt(self._look_for_a_smaller_game(), self.variant.rule)
        self.is_done = True
        # A fork's build tries a strategy under every rule set.
        others = [each for key, each in self.shipped.variants.items() if key != self.chosen]
        for mistake in (yield from check({}, (), self.strategies.values(), others)):
            what = f"under other rules, {mistake.what}"
            self.mistakes.append(mistake._replace(is_warning=True, what=what))

    def draw(self, name: str) -> Work[None]:
        """The picture of this strategy, or of perfect play."""
        perfect = self._perfect_holds
        if perfect and name == PERFECT:
            self.picture = picture.of_perfect_play(perfect)
        elif perfect and (player := self.strategies.get(name)):
            holds = yield from self._attempt(picture.holds_of(self._side(name)), player)
            if holds:
                self.picture = picture.of_a_strategy(player.__name__, holds, perfect)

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
        return side_of(player, self._best.turns) if player else self._best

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
        elif not own and self._usual in self.variants:
            self.chosen = self._usual
        else:
            self.chosen = next(iter(self.variants))

    def _work_out(self) -> Work[None]:
        variant, target = self.variant, self.variant.target
        self.figures.append(
            f"{variant.title}, to {target}." if has_target(variant) else variant.title
        )
        row = yield from Turns(variant, target, IN_PAGE).row(State(), Scores(0, 0))
        ends = sum(chance for chance, _ in row.ends)
        self.figures.append(f"A first roll ends the turn {ends:.1%} of the time.")
        solving = load_or_solve(variant, target, IN_PAGE, self._tables)
        solution = yield from self._showing("Solving", solving)
        self.figures.append(
            f"With perfect play, the first player wins {solution.first_player_wins:.2%}."
        )
        self._best = best = BestSide(solution)
        yield from self._showing("Ranking", self._rank(best))
        self._perfect_holds = yield from self._showing("Drawing", picture.holds_of(best))
        yield from self.draw(PERFECT)
        turns = yield from self._showing("Finding the length of a game", _length(best))
        self.figures.append(f"A game takes {turns:.1f} turns on average.")

    def _rank(self, best: Side) -> Work[None]:
        count = len(self.strategies)
        for done, player in enumerate(self.strategies.values()):
            duel = against_perfect(player, best, best.turns, self._trouble)
            self.standings.append((yield from part(duel, done / count, (done + 1) / count)))

    def _look_for_a_smaller_game(self) -> Work[None]:
        self._step = None
        self.smaller = yield from largest_that_fits(self.variant)
        if not self.smaller:
            self.figures.append("A shorter game would not fit either. Try fewer dice or sides.")
            return
        self.figures.append(f"It would fit with {self.smaller}.")
        if is_own(self.chosen):
            self.smaller_text = text_with(self.smaller, self.box, name_of(self.chosen))

    def _showing(self, step: str, work: Work[T]) -> Work[T]:
        progress = Progress(self._clock.now)
        self._step = step, progress
        return watch(work, progress.note)

    def _trouble(self, error: Exception, player: Strategy) -> str:
        mistake = explain(error, player)
        self.mistakes.append(mistake)
        return f"line {mistake.line}: {mistake.what}"

    def _attempt(self, work: Work[T], culprit: Callable[..., object]) -> Work[T | None]:
        try:
            return (yield from work)
        except Unsolvable as why:
            self.figures.append(f"It can be played, but not solved here: {why}.")
            self._is_too_large = isinstance(why, TooLarge) and not self.is_solved
        except Exception as error:
            self.mistakes.insert(0, explain(error, culprit))
        return None


def _length(best: Side) -> Work[float]:
    chain = Chain(best, best)
    yield from part(chain.explore(), 0, 0.7)
    return (yield from part(chain.turns(), 0.7, 1))


def _without(defined: dict[str, T], mistakes: list[Mistake]) -> dict[str, T]:
    """Those of the text's rule sets or strategies that have none of these mistakes, by key."""
    wrong = {mistake.name for mistake in mistakes if not mistake.is_warning}
    working = {}
    for name, each in defined.items():
        parts = each.functions if isinstance(each, Variant) else []
        if wrong.isdisjoint([name, *(part.__name__ for part in parts)]):
            working[own_key(name)] = each
    return working
