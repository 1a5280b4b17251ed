"""Work out what the sheet shows, and play its real turns."""

from collections import Counter
from collections.abc import Callable
from math import gcd
from typing import Any, NamedTuple, Protocol

from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.odds.one_turn import mean, peaks
from pig_web.catalogue import Catalogue
from pig_web.ports import Failure, Job, Rows, Timer, Worker
from pig_web.words import odds as words
from pig_web.words.common import decimal, joined, percent

HIGHEST = 1000  # number to hold at
_TOO_RARE = 0.00005  # for a bar or a row, unless a real turn has scored it
_MEAN_OF_CLASSIC = 8.141795  # holding at 20


class Bar(NamedTuple):
    label: int
    height: float  # from 0 to 1
    figure: str
    real: float | None = None  # the height of the real turns' mark
    is_peak: bool = False
    is_chosen: bool = False
    follows_a_gap: bool = False  # in the axis


class Chart(NamedTuple):
    summary: str
    bars: list[Bar]
    rows: Rows


class OddsView(Protocol):
    def explain(self, note: str, why: str, can_show: bool) -> None: ...
    def draw_chances(self, chart: Chart, played: str) -> None: ...
    def draw_means(self, chart: Chart) -> None: ...


class OddsSheet:
    def __init__(self, view: OddsView, worker: Worker, catalogue: Catalogue, game: Game) -> None:
        self._view, self._worker, self._catalogue, self._game = view, worker, catalogue, game
        self._hold_at = 0
        self._chances: dict[int, float] = {}  # by score
        self._means: dict[int, float] = {}  # by the number to hold at
        self._depends_on_the_scores = False
        self._played: Counter[int] = Counter()  # by score
        self._jobs: list[Timer] = []

    def choose(self, typed: str) -> None:
        """Another number makes another experiment, so the real turns start again."""
        self.stop()
        self._hold_at = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
        self._chances, self._played = {}, Counter()
        if self._means:
            self._show()
        else:
            self._view.explain(words.WORKING, "", can_show=False)
            self._ask("turn_means", self._take_the_means)

    def play(self, turns: int) -> None:
        if 1 <= self._hold_at <= HIGHEST:
            self._ask("real_turns", lambda scores: self._draw({}, scores), self._hold_at, turns)

    def stop(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def _ask(self, name: str, then: Callable[[Any], object], *more: int) -> None:
        given = *self._catalogue.for_the_worker(self._game.variant), self._game.target, *more
        self._jobs.append(self._worker.run(Job(name, given, then, self._failed)))

    def _failed(self, failure: Failure) -> None:
        self.stop()
        why = {"refused": words.refused(failure.why), "stopped": words.STOPPED}.get(failure.kind)
        if why and self._means:  # then it is only this number that is too much
            self._view.draw_chances(Chart(why, [], []), "")
        else:
            self._view.explain(why or f"{words.RULE_FAILED}\n{failure.why}", "", can_show=False)

    def _take_the_means(self, answer: tuple[dict[int, float], bool]) -> None:
        self._means, self._depends_on_the_scores = answer
        self._show()

    def _show(self) -> None:
        why = words.why(self._game, self._is_like_classic())
        self._view.explain(self._note(), why, can_show=True)
        self._view.draw_means(self._means_chart())
        if 1 <= self._hold_at <= HIGHEST:
            self._ask("turn_chances", lambda chances: self._draw(chances, []), self._hold_at)
        else:
            self._view.draw_chances(Chart(words.out_of_range(HIGHEST), [], []), "")

    def _draw(self, chances: dict[int, float], scores: list[int]) -> None:
        self._chances |= chances
        self._played.update(scores)
        if self._chances:
            self._view.draw_chances(self._chances_chart(), words.played(self._played))

    def _is_like_classic(self) -> bool:
        """The example is about that game, whose best mean is known."""
        has_its_mean = round(self._means.get(20, 0), 6) == _MEAN_OF_CLASSIC
        return has_its_mean and not (self._depends_on_the_scores or self._game.variant.ending)

    def _note(self) -> str:
        game, said = self._game, [words.about(self._game.variant.title)]
        if self._depends_on_the_scores:
            said.append(words.assumes(game.target if has_target(game.variant) else None))
        return joined(*said)

    def _chances_chart(self) -> Chart:
        exact, played, count = self._chances, self._played, self._played.total()
        scores = sorted({*(score for score in exact if exact[score] >= _TOO_RARE), *played})
        tallest = max(*exact.values(), *(times / count for times in played.values()), 0)
        bars, rows = list[Bar](), [[words.SCORE, words.CHANCE]]
        if count:
            rows[0] += [words.REAL_TURNS, words.THEIR_SHARE]
        step = gcd(*scores)
        for score in scores:
            chance, share = exact.get(score, 0.0), played[score] / (count or 1)
            real = share / tallest if share else None
            gap = bool(bars) and score - bars[-1].label > step
            bars.append(Bar(score, chance / tallest, words.short(chance), real, follows_a_gap=gap))
            rows.append([str(score), percent(chance, 2)])
            if count:
                rows[-1] += [str(played[score]), percent(share, 2)]
        summary = words.mean_for(self._hold_at, mean(exact), exact.get(0, 0.0))
        return Chart(summary, bars, rows)

    def _means_chart(self) -> Chart:
        means, best = self._means, peaks(self._means)
        highest, bars = means[best[0]], []
        has_a_peak = best[-1] != max(means)  # at the chart's edge, there is no telling
        for number, each in means.items():
            figure = decimal(each, 2) if number == best[0] else ""
            is_peak, is_chosen = has_a_peak and number in best, number == self._hold_at
            height = each / (highest or 1)
            bars.append(Bar(number, height, figure, is_peak=is_peak, is_chosen=is_chosen))
        rows = [[str(number), decimal(each, 3)] for number, each in means.items()]
        summary = (words.peak if has_a_peak else words.no_peak)(highest, best, list(means))
        return Chart(summary, bars, [[words.HOLD_AT, words.MEAN], *rows])
