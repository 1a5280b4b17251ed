"""One text, tried: its mistakes first, and then its figures as each is worked out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pig_core.check.checker import check
from pig_core.check.mistakes import Mistake, explain
from pig_core.lookahead import has_target
from pig_core.odds.limits import IN_PAGE, TooLarge, Unsolvable
from pig_core.odds.ranking import Standing, against_perfect
from pig_core.players import PERFECT, Strategy
from pig_core.progress import Progress
from pig_core.rules import Variant
from pig_core.solver.perfect import load_or_solve
from pig_core.solver.step1_ask.terms import Scores, State
from pig_core.solver.step2_draw.turns import Turns
from pig_core.solver.step4_answer.chain import Chain
from pig_core.solver.step4_answer.duel import meet
from pig_core.solver.step4_answer.sides import BestSide, Side, side_of
from pig_core.solver.step4_answer.solution import Solution
from pig_core.solver.stored import TableStore
from pig_core.work import Work, let_go, part, watch
from pig_web.ports import Clock, Defined
from pig_web.workshop import picture
from pig_web.workshop.roll_call import absent, clashes_in
from pig_web.workshop.sandbox import FILE, Sandbox
from pig_web.workshop.suggestions import (
    Suggestion,
    largest_that_fits,
    shortest_with_holds,
    text_with,
)

T = TypeVar("T")

# A text's function may have the same name as a shipped one, so its key in the menus starts so.
_OWN = "own "
_NO_RANKING = "there is no figure, as this rule set can't be solved here"
_NEVER_WINS = "it never wins: check that it returns True to roll, and False to hold"
_PATIENCE = 1.0  # seconds of work before its progress is shown


def is_own(key: str) -> bool:
    return key.startswith(_OWN)


def own_key(name: str) -> str:
    return _OWN + name


def name_of(key: str) -> str:
    return key.removeprefix(_OWN)


class Wish(NamedTuple):
    """Which game a text is to be tried in."""

    rule_set: str = ""  # its key, if one has been chosen
    usual: str = ""  # for a text that has none of its own
    target: int | None = None  # in place of the rule set's own


class Trial:
    def __init__(
        self, source: str, wish: Wish, shipped: Defined, tables: TableStore, clock: Clock
    ) -> None:
        self.box, self.shipped = Sandbox(source), shipped
        self._wish, self._tables, self._clock = wish, tables, clock
        self.is_checked = self.is_ranked = self.is_done = False
        self.mistakes: list[Mistake] = []
        self.in_a_fork: list[Mistake] | None = None  # its mistakes there, once they are known
        self.printed: list[str] = []
        self.variants: dict[str, Variant] = {}  # those to choose from, by key, its own first
        self.strategies: dict[str, Strategy] = {}  # its own that have no mistake, by key
        self.chosen = ""
        self.solution: Solution | None = None
        self.figures: list[str] = []
        self.standings: list[Standing] = []
        self.picture: picture.Picture | None = None
        self.meeting = ""
        self.suggestion: Suggestion | None = None  # a change that would show more
        self.suggested_text = ""  # with that change, if the rule set is its own
        self._best: Side | None = None
        self._perfect_holds: picture.Holds | None = None
        self._is_too_large = False
        self._started = clock.now()
        self._step: tuple[str, Progress] | None = None

    @property
    def variant(self) -> Variant:
        variant = self.variants[self.chosen]
        return replace(variant, target=self._wish.target or variant.target)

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
        if not self.is_ranked:
            self.standings += [
                Standing(name_of(key), trouble=_NO_RANKING) for key in self.strategies
            ]
            self.is_ranked = True
        yield from self._attempt(self._suggest(), self.variant.rule)
        self.is_done = True
        self.mistakes += yield from self.mistakes_in_a_fork()

    def mistakes_in_a_fork(self) -> Work[list[Mistake]]:
        """A fork's build tries a strategy under every rule set. Here these are only warnings."""
        if self.in_a_fork is None:
            every = {**self.shipped.variants, **self.variants}
            self.in_a_fork = yield from check({}, (), self.strategies.values(), every.values())
        return [
            mistake._replace(is_warning=True, what=f"under other rules, {mistake.what}")
            for mistake in self.in_a_fork
            if mistake.file == FILE and not mistake.is_warning
        ]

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

    def put_away(self) -> Work[None]:
        """Freeing every turn that was played would hold up the key that ended this trial."""
        if self._best:
            yield from let_go(self._best.played)
        if self._perfect_holds:
            yield from let_go(self._perfect_holds.turns)

    def _side(self, name: str) -> Side:
        assert self._best
        player = self.strategies.get(name) or self.shipped.strategies.get(name)
        return side_of(player, self._best.turns) if player else self._best

    def _check(self) -> Work[None]:
        box = self.box
        yield from box.load()
        found = yield from check({FILE: box.tree}, box.variants.values(), ())
        found += clashes_in(box)
        found += [each for each in box.mistakes if each.name in ("strategy", "variant")]
        self._choose_rules(_without(box.variants, found))
        players = _without(box.strategies, found)
        found += yield from check({}, (), players.values(), [self.variant])
        self.strategies = _without(box.strategies, found)
        unranked = list(absent(box))
        for name in box.strategies.keys() - map(name_of, self.strategies):
            unranked.append(min(m for m in found if m.name == name and not m.is_warning))
        self.standings = [
            Standing(each.name or f"line {each.line}", trouble=_in_short(each))
            for each in sorted(unranked)
        ]
        every = {*box.mistakes, *found, *unranked}
        self.mistakes = sorted(
            every, key=lambda each: (each.is_warning, each.is_warning and not each.name, each)
        )
        self.printed = list(box.printed)

    def _choose_rules(self, own: dict[str, Variant]) -> None:
        """The game's own rule sets are only for trying strategies under."""
        self.variants = own if own and not self.box.strategies else {**own, **self.shipped.variants}
        usual = [] if own else [self._wish.usual, "classic"]
        choices = [self._wish.rule_set, *usual, *self.variants]
        self.chosen = next(key for key in choices if key in self.variants)

    def _work_out(self) -> Work[None]:
        variant, target = self.variant, self.variant.target
        title = f"{variant.title} (this text)" if is_own(self.chosen) else variant.title
        self.figures.append(f"{title}, to {target}." if has_target(variant) else title)
        row = yield from Turns(variant, target, IN_PAGE).row(State(), Scores(0, 0))
        ends = sum(chance for chance, _ in row.ends)
        self.figures.append(f"A first roll ends the turn {ends:.1%} of the time.")
        solving = load_or_solve(variant, target, IN_PAGE, self._tables)
        solution = yield from self._showing("Solving", solving)
        self.figures.append(
            f"With perfect play, the first player wins {solution.first_player_wins:.2%}."
        )
        self.solution = solution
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
            standing = yield from part(duel, done / count, (done + 1) / count)
            self.standings.append(standing._replace(hint=self._hint(standing)))
        self.is_ranked = True

    def _hint(self, standing: Standing) -> str:
        for mistake in self.mistakes:
            if mistake.is_warning and mistake.name == standing.name and not standing.trouble:
                return _in_short(mistake)
        return _NEVER_WINS if standing.chance < 0.00005 and not standing.trouble else ""

    def _suggest(self) -> Work[None]:
        self._step = None
        if self._is_too_large:
            search = largest_that_fits(self.variant, self._tables, self._showing)
            self.suggestion, said = yield from search
            self.figures.append(said)
        elif self._perfect_holds and self._perfect_holds.never:
            self.suggestion = yield from shortest_with_holds(self.variant, self._tables)
            if self.suggestion:
                self.figures.append(f"Holding would matter with {self.suggestion}.")
        if self.suggestion and is_own(self.chosen) and not self._wish.target:
            self.suggested_text = text_with(self.suggestion, self.box, name_of(self.chosen))

    def _showing(self, step: str, work: Work[T]) -> Work[T]:
        progress = Progress(self._clock.now)
        self._step = step, progress
        return watch(work, progress.note)

    def _trouble(self, error: Exception, player: Strategy) -> str:
        mistake = explain(error, player)
        self.mistakes.append(mistake)
        return _in_short(mistake)

    def _attempt(self, work: Work[T], culprit: Callable[..., object]) -> Work[T | None]:
        try:
            return (yield from work)
        except Unsolvable as why:
            self.figures.append(f"It can be played, but not solved here: {why}.")
            self._is_too_large = isinstance(why, TooLarge) and not self.solution
        except Exception as error:
            self.mistakes.insert(0, explain(error, culprit))
        return None


def _in_short(mistake: Mistake) -> str:
    return f"line {mistake.line}: {mistake.what}"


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
