"""Work out what the sheet of odds shows, and play its real turns."""

from asyncio import Task
from collections import Counter
from collections.abc import Sequence
from math import gcd
from typing import Any, NamedTuple, Protocol

from pig_core.game import Game
from pig_core.lookahead import has_target
from pig_core.moves import has_holds
from pig_core.odds.one_turn import mean, peaks
from pig_web.game.page import Page
from pig_web.game.words.common import isolated, number_of_dice
from pig_web.language import decimal, joined, listed, percent, plural, thousands, tr
from pig_web.worker.failure import JobFailed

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
    rows: list[list[str]]


class OddsView(Protocol):
    def explain(self, note: str, why: str, can_show: bool) -> None: ...
    def draw_chances(self, chart: Chart, played: str) -> None: ...
    def draw_means(self, chart: Chart) -> None: ...


class OddsSheet:
    """The odds of one turn of a game, for someone who holds at a number of their choosing."""

    def __init__(self, view: OddsView, page: Page, game: Game) -> None:
        self._view, self._page, self._game = view, page, game
        self._hold_at = 0
        self._chances: dict[int, float] = {}  # by score
        self._means: dict[int, float] = {}  # by the number to hold at
        self._depends_on_the_scores = False
        self._played: Counter[int] = Counter()  # by score
        self._tasks: list[Task[None]] = []

    def choose(self, typed: str) -> None:
        """Show the odds for a number to hold at. The real turns start again."""
        self.stop()
        self._hold_at = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
        self._chances, self._played = {}, Counter()
        if not has_holds(self._game.variant):
            why = tr(
                "These odds are for holding at a number, and {title} has nothing to hold.",
                title=self._title(),
            )
            self._view.explain(
                joined(why, tr("The coach says what each roll can do.")), "", can_show=False
            )
            return
        if not self._means:
            self._view.explain(tr("Working out the odds…"), "", can_show=False)
        self._tasks.append(self._page.browser.clock.start(self._work_out()))

    def play(self, turns: int) -> None:
        """Play some real turns, and add them to the chart."""
        if 1 <= self._hold_at <= HIGHEST:
            self._tasks.append(self._page.browser.clock.start(self._play(turns)))

    def stop(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()

    async def _work_out(self) -> None:
        try:
            if not self._means:
                self._means, self._depends_on_the_scores = await self._ask("turn_means")
            why = _why(self._game, self._is_like_classic())
            self._view.explain(self._note(), why, can_show=True)
            self._view.draw_means(self._means_chart())
            if 1 <= self._hold_at <= HIGHEST:
                self._chances = await self._ask("turn_chances", self._hold_at)
                self._draw_chances()
            else:
                how = tr("Choose a whole number from 1 to {highest}.", highest=thousands(HIGHEST))
                self._view.draw_chances(Chart(how, [], []), "")
        except JobFailed as failure:
            self._failed(failure)

    async def _play(self, turns: int) -> None:
        try:
            self._played.update(await self._ask("real_turns", self._hold_at, turns))
            self._draw_chances()
        except JobFailed as failure:
            self._failed(failure)

    async def _ask(self, job: str, *more: int) -> Any:
        variant = self._game.variant
        text = self._page.catalogue.text_of(variant.rule)
        return await self._page.browser.worker.run(
            (job, text, variant.id, self._game.target, *more)
        )

    def _failed(self, failure: JobFailed) -> None:
        self.stop()
        why = tr("This can’t be worked out, as the rule failed.")
        if failure.kind == "refused":
            why = tr("This can’t be worked out here.")
        elif failure.kind == "stopped":
            why = tr("The solver stopped, or could not start.")
        why = f"{why}\n{failure.why}".strip()
        if self._means and failure.kind != "mistake":  # it is only this number that is too much
            self._view.draw_chances(Chart(why, [], []), "")
        else:
            self._view.explain(why, "", can_show=False)

    def _draw_chances(self) -> None:
        if self._chances:
            self._view.draw_chances(self._chances_chart(), _played(self._played))

    def _is_like_classic(self) -> bool:
        """Tell whether this plays like Classic, which the example in `_why` is about."""
        has_its_mean = round(self._means.get(20, 0), 6) == _MEAN_OF_CLASSIC
        variant = self._game.variant
        has_more = variant.ending or variant.buttons or variant.choice_of_dice
        return has_its_mean and not (self._depends_on_the_scores or has_more)

    def _title(self) -> str:
        return isolated(tr(self._game.variant.title))

    def _note(self) -> str:
        game, title = self._game, self._title()
        note = tr("One turn of {title}. Scores rarer than 1 in 20,000 are left out.", title=title)
        if game.variant.choice_of_dice:
            dice = number_of_dice(game.variant.dice)
            note = joined(
                note, tr("Given a choice, it rolls the middle number: {dice}.", dice=dice)
            )
        if game.variant.buttons:
            note = joined(note, tr("It uses only Roll and Hold."))
        if not self._depends_on_the_scores:
            return note
        if has_target(game.variant):
            assumed = tr("Here both are 0, in a game to {target}.", target=game.target)
        else:
            assumed = tr("Here both are 0, in the first round.")
        return joined(note, tr("This rule depends on the scores."), assumed)

    def _chances_chart(self) -> Chart:
        exact, played, count = self._chances, self._played, self._played.total()
        scores = sorted({*(score for score in exact if exact[score] >= _TOO_RARE), *played})
        tallest = max(*exact.values(), *(times / count for times in played.values()), 0)
        bars, rows = list[Bar](), [[tr("Score"), tr("Chance")]]
        if count:
            rows[0] += [tr("Real turns"), tr("Their share")]
        step = gcd(*scores)
        for score in scores:
            chance, share = exact.get(score, 0.0), played[score] / (count or 1)
            real = share / tallest if share else None
            gap = bool(bars) and score - bars[-1].label > step
            figure = percent(chance) if chance >= 0.005 else ""
            bars.append(Bar(score, chance / tallest, figure, real, follows_a_gap=gap))
            rows.append([str(score), percent(chance, 2)])
            if count:
                rows[-1] += [str(played[score]), percent(share, 2)]
        summary = _mean_for(self._hold_at, mean(exact), exact.get(0, 0.0))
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
        summary = _peak(highest, best, list(means))
        return Chart(summary, bars, [[tr("Hold at"), tr("Mean score")], *rows])


def _mean_for(hold_at: int, mean: float, nothing: float) -> str:
    often = f"> {percent(0.999, 1)}" if 0.999 < nothing < 1 else percent(nothing, 1)
    return tr(
        "Holding at {number} scores {mean} on average, and nothing {often} of the time.",
        number=hold_at,
        mean=decimal(mean, 2),
        often=often,
    )


def _played(scores: Counter[int]) -> str:
    if not scores:
        return ""
    mean = sum(score * times for score, times in scores.items()) / scores.total()
    return plural(
        "{count} real turn scored {mean}.",
        "{count} real turns scored {mean} on average.",
        scores.total(),
        mean=decimal(mean, 2),
    )


def _peak(mean: float, peaks: Sequence[int], tried: Sequence[int]) -> str:
    figures = {"mean": decimal(mean, 2), "where": peaks[0], "step": tried[0], "last": tried[-1]}
    if peaks[-1] == tried[-1]:
        return tr(
            "This chart has no peak. The mean is {mean} at {where}, and a number above {last} may"
            " do better.",
            **figures,
        )
    figures["where"] = listed([*map(str, peaks)]) if len(peaks) < 5 else f"{peaks[0]}–{peaks[-1]}"
    if tried[0] > 1:
        return tr(
            "In steps of {step} to {last}, the mean is highest at {where}: {mean}.", **figures
        )
    return tr("From 1 to {last}, the mean is highest at {where}: {mean}.", **figures)


def _why(game: Game, is_like_classic: bool) -> str:
    parts = [tr("The best number for one turn is not the best for winning.")]
    if has_target(game.variant):
        parts.append(tr("How much to risk, to reach the target first, depends on the scores."))
    else:
        parts.append(tr("Only the highest total wins, so it pays to risk more when behind."))
    if is_like_classic:
        parts.append(
            tr(
                "With two players to 100, four good turns of 25 get there where 20 usually needs"
                " five, so the workshop’s ranking puts 25 above 20, while the coach starts at 21."
            )
        )
    return joined(*parts)
