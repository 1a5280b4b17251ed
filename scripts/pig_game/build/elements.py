"""The elements of index.html: which the game needs, and which a fork may delete."""

import re
from html.parser import HTMLParser

from pig_game.project import WEB, Problem, text_of

# Deleting one of these buttons removes its feature.
FEATURES = {name: f".btn-{name}" for name in ("workshop", "coach", "sound", "share")}

NEEDED = """
.btn-new .btn-roll .btn-hold .btn-rules .btn-rematch .btn-next .btn-review .btn-back .btn-erase
#oldest #sentences #offline #notice #status #roller #stake
#variant-title #goal-before .winning-score-panel #round #goal-after #last-turn #mover .final-score
.table .seats .tray #trail .effects #result #verdict #challenge #record
.player-0-panel #name-0 #level-0 #wins-0 #score-0 #last-turn-0 #current-0
.player-1-panel #name-1 #level-1 #wins-1 #score-1 #last-turn-1 #current-1
#coach #coach-roll #coach-hold #coach-why
#prompt #prompt-question #prompt-target #prompt-variant #prompt-help #prompt-seats #prompt-seat
.seat-name .seat-player .seat-remove #prompt-computer #prompt-record
#prompt-players #prompt-seated #prompt-daily #prompt-score #prompt-game
.btn-players #players #players-seats #review-verdict #prompt-class
#prompt-add-player #prompt-notices #prompt-note #shelf #prompt-cancel #prompt-ok
#rules #rules-title #rules-now #rules-hold #records
#review #review-note #review-body #review-turns #review-slips #review-luck #review-causes
#review-faces .chart #chart-key #chart-area #chart-line #chart-race
#chart-names #chart-marks #chart-summary
#review-choices .felt #pots #rules-card #card-frame #card .btn-odds #odds #odds-note #odds-body
#odds-hold #odds-mean #odds-chances #odds-play-10 #odds-play-100 #odds-play-1000 #odds-played
#odds-chances-table #odds-peak #odds-means #odds-means-table #odds-why #odds-best
#failure #failure-cause #failure-detail #retry #failure-retry
""".split()  # noqa: SIM905


def features(page: str) -> list[str]:
    """Those that the page has a button for. A needed element that is missing is a Problem."""
    found = _Selectors()
    found.feed(page)
    scripts = "".join(text_of(file) for file in (WEB / "js").glob("*.js"))
    sentences = sorted(set(re.findall(r'\b(?:say|stay|fail)\("([\w-]+)"', scripts + page)))
    needed = [*NEEDED, *(f"#{sentence}" for sentence in sentences)]
    if missing := [selector for selector in needed if selector not in found.selectors]:
        names = ", ".join(map(_as_written, missing))
        raise Problem(
            f"web/index.html has no element with {names}, which the game needs."
            " To keep one out of sight, give it display: none in the styles."
        )
    return [name for name, selector in FEATURES.items() if selector in found.selectors]


def _as_written(selector: str) -> str:
    return f'{"id" if selector.startswith("#") else "class"}="{selector[1:]}"'


class _Selectors(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.selectors: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in ("id", "class"):
                mark = "#" if name == "id" else "."
                self.selectors.update(mark + each for each in re.findall(r"\S+", value or ""))
