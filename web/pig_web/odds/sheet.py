"""Work out what the sheet shows, and play its real turns."""

from collections import Counter
from math import gcd
from random import Random
from typing import NamedTuple, Protocol

from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.odds.limits import IN_PAGE, NeverEnds, TooLarge, UnknownRules, Unsolvable
from pig_core.solver.step4_answer.one_turn import OneTurn, mean
from pig_core.work import Work
from pig_web.catalogue import Catalogue
from pig_web.jobs import Job
from pig_web.ports import Clock, Rows
from pig_web.words import odds as words
from pig_web.words.common import decimal, joined, percent

HIGHEST = 1000  # number to hold at
_RANGES = 50, 100, 200, 400, HIGHEST  # the first that has the peak well inside it is shown
_TOO_RARE = 0.00005  # for a bar or a row, unless a real turn has scored it
_MEAN_OF_CLASSIC = 8.141795  # holding at 20
_A_TIE = 1e-9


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
    def __init__(self, view: OddsView, clock: Clock, catalogue: Catalogue, game: Game) -> None:
        self._view, self._clock, self._catalogue, self._game = view, clock, catalogue, game
        self._turn, self._dice = OneTurn(game.variant, game.target, IN_PAGE), Random()
        self._hold_at = 0
        self._chances: dict[int, float] = {}  # by score
        self._means: dict[int, float] = {}  # by the number to hold at
        self._played: Counter[int] = Counter()  # by score
        self._to_play = 0
        self._job: Job | None = None

    def choose(self, typed: str) -> None:
        """Another number makes another experiment, so the real turns start again."""
        self._hold_at = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
        self._chances, self._played, self._to_play = {}, Counter(), 0
        self._start()

    def play(self, turns: int) -> None:
        if 1 <= self._hold_at <= HIGHEST:
            self._to_play += turns
            if not self._job:
                self._start()

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _start(self) -> None:
        self.stop()
        self._job = Job(self._clock, self._show_or_say_why_not())

    def _show_or_say_why_not(self) -> Work[None]:
        try:
            yield from self._show()
        except Unsolvable as refusal:
            if self._means:  # then it is only this number that is too much
                self._view.draw_chances(Chart(_why_not(refusal), [], []), "")
            else:
                self._view.explain(_why_not(refusal), "", can_show=False)
        except Exception as error:
            mistake = self._catalogue.explain(error, self._game.variant.rule)
            self._view.explain(f"{words.RULE_FAILED}\n{mistake}", "", can_show=False)
        self._job = None

    def _show(self) -> Work[None]:
        if not self._catalogue.can_be_perfect:
            raise UnknownRules("game.py has been edited")
        if not self._means:
            self._view.explain(words.WORKING, "", can_show=False)
            self._means = yield from self._find_means()
        why = words.why(self._game, self._is_like_classic())
        self._view.explain(self._note(), why, can_show=True)
        self._view.draw_means(self._means_chart())
        if not 1 <= self._hold_at <= HIGHEST:
            self._view.draw_chances(Chart(words.out_of_range(HIGHEST), [], []), "")
            return
        self._chances = self._chances or (yield from self._turn.chances(self._hold_at))
        while self._to_play:
            score = yield from self._turn.play(self._hold_at, self._dice)
            self._played[score] += 1
            self._to_play -= 1
        self._view.draw_chances(self._chances_chart(), words.played(self._played))

    def _find_means(self) -> Work[dict[int, float]]:
        means: dict[int, float] = {}
        for highest in _RANGES:
            step, wider = max(1, highest // 100), {}
            try:
                for number in range(step, highest + 1, step):
                    wider[number] = mean((yield from self._turn.chances(number, highest)))
            except Unsolvable:
                if not means:
                    raise
                break
            is_no_better = means and max(wider.values()) < max(means.values()) + _A_TIE
            if is_no_better and _peaks(wider)[-1] == highest:  # it has levelled off
                break
            means = wider
            if _peaks(means)[-1] <= 0.7 * highest:
                break
        return means

    def _is_like_classic(self) -> bool:
        """The example is about that game, whose best mean is known."""
        has_its_mean = round(self._means.get(20, 0), 6) == _MEAN_OF_CLASSIC
        return has_its_mean and not (self._turn.depends_on_the_scores or self._game.variant.ending)

    def _note(self) -> str:
        game, said = self._game, [words.about(self._game.variant.title)]
        if self._turn.depends_on_the_scores:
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
        means, peaks = self._means, _peaks(self._means)
        highest, bars = means[peaks[0]], []
        has_a_peak = peaks[-1] != max(means)  # at the chart's edge, there is no telling
        for number, each in means.items():
            figure = decimal(each, 2) if number == peaks[0] else ""
            is_peak, is_chosen = has_a_peak and number in peaks, number == self._hold_at
            height = each / (highest or 1)
            bars.append(Bar(number, height, figure, is_peak=is_peak, is_chosen=is_chosen))
        rows = [[str(number), decimal(each, 3)] for number, each in means.items()]
        summary = (words.peak if has_a_peak else words.no_peak)(highest, peaks, list(means))
        return Chart(summary, bars, [[words.HOLD_AT, words.MEAN], *rows])


def _peaks(means: dict[int, float]) -> list[int]:
    highest = max(means.values())
    return [number for number, each in means.items() if each > highest - _A_TIE]


def _why_not(refusal: Unsolvable) -> str:
    if isinstance(refusal, TooLarge):
        return words.TOO_LARGE
    return words.NEVER_ENDS if isinstance(refusal, NeverEnds) else words.UNKNOWN_RULES
