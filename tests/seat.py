"""A player's view of the page, through its public names."""

import json
import re

from forks import ROOT
from pig_core import hold, roll
from pig_core.moves import may_hold
from pig_game.build import npm

_READ = """() => {
  const text = (selector) => document.querySelector(selector).textContent;
  const seats = [...document.querySelectorAll(".panel").keys()];
  const each = (read) => seats.map(read);
  const marked = (name) =>
    seats.filter((n) => document.querySelector(`.player-${n}-panel`).classList.contains(name));
  return {
    scores: each((n) => text(`#score-${n}`)),
    current: each((n) => text(`#current-${n}`)),
    active: marked("active"),
    winner: marked("winner"),
    target: text(".winning-score-panel"),
    dice: [...document.querySelectorAll(".dice")].map((die) => Number(die.dataset.value)),
  };
}"""


def shown(game):
    """Return what the page must show for this state."""
    over = game.winner is not None
    return {
        "scores": [str(score) for score in game.scores],
        "current": [str(game.turn_total * (game.player == n)) for n in range(len(game.scores))],
        "active": [] if over else [game.player],
        "winner": [game.player] if over else [],
        "target": str(game.target),
        "dice": list(game.dice),
    }


def violations(seat):
    """Return the faults of accessibility that axe-core finds."""
    page = seat.page
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=npm.install(ROOT / "tests") / "axe-core/axe.min.js")
    page.wait_for_timeout(450)  # the pause after a turn
    seat.finish_animations()
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]]


class Seat:
    """One tab of the browser, with short names for what a player does and sees there."""

    def __init__(self, page):
        self.page, self.errors = page, []  # any that are left at the end fail the test
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, url, state="ready"):
        self.page.goto(url)
        return self.wait(state)

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self, state="ready"):
        self.page.wait_for_selector("html:not([data-state=loading])", state="attached")
        found = self.page.get_attribute("html", "data-state")
        assert found == state, self.page.text_content("body")
        return self

    def wait_offline(self):
        self.page.wait_for_selector("html[data-offline=ready]", state="attached")
        return self

    def start(self, target="", variant=None, names=(), opponent=None):
        if not self.asking:
            self.page.click(".btn-new")
        if variant:
            self.page.select_option("#prompt-variant", variant)
        if opponent or names:
            self.show_players()
        if opponent:
            self.page.select_option("#prompt-opponent", opponent)
        for seat, name in enumerate(names):
            self.page.fill(f"#prompt-name-{seat}", name)
        if self.page.is_visible("#prompt-target"):  # a game of rounds asks for none
            self.page.fill("#prompt-target", str(target))
        self.page.click("#prompt-ok")
        return self

    def show_players(self):
        if self.page.get_attribute("#prompt-players", "open") is None:
            self.page.press("#prompt-players summary", "Space")
        return self

    def add_players(self, count):
        self.show_players()
        for _ in range(count):
            self.page.press("#prompt-add-player", "Enter")
        return self

    def settle(self):
        """Wait as a person would, for longer than the pause after a turn."""
        self.page.wait_for_timeout(450)
        self.page.wait_for_selector(":is(.btn-roll, .btn-rematch)[aria-disabled=false]")
        return self

    def finish_animations(self):
        self.page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")

    def play(self, moves):
        """Click "r" and "h" in one go, and return the table as the last handler left it."""
        return self.page.evaluate(
            f"""(moves) => {{
              for (const move of moves)
                document.querySelector(move === "r" ? ".btn-roll" : ".btn-hold").click();
              return ({_READ})();
            }}""",
            moves,
        )

    def play_out(self, game, hold_at=12, most=600):
        """Play both sides, checking the page against the engine after every move."""
        for _ in range(most):
            wins = hold(game).winner == game.player
            if (wins or game.turn_total >= hold_at) and may_hold(game):
                table, game = self.play("h"), hold(game)
            else:
                table = self.play("r")
                assert table["dice"], self.text("#notice")
                game = roll(game, *table["dice"])
            assert table == shown(game), self.text("#notice")
            if game.winner is not None:
                break
        return game

    def set_target(self, typed):
        self.page.fill(".final-score", typed)
        self.page.keyboard.press("Enter")

    def text(self, selector):
        return self.page.text_content(selector)

    def numbers(self, selector):
        """Return the numbers in a text, so that a test need not depend on its wording."""
        return {float(number) for number in re.findall(r"\d+(?:\.\d+)?", self.text(selector))}

    def sentence(self, id):
        """Return one of the scripts' sentences, however index.html words it."""
        read = "(id) => document.querySelector('#sentences').content.getElementById(id).textContent"
        return self.page.evaluate(read, id)

    def take_offer(self):
        """Wait for a notice that offers something, such as to try again, and press that button."""
        self.page.click("#notice button:not(:last-child)")

    def expect(self, selector, text, seconds=30):
        """Wait for a text. Playwright's own `expect` is slower, and can miss a computer's move."""
        shows = "([selector, text]) => document.querySelector(selector)?.textContent.includes(text)"
        self.page.wait_for_function(shows, arg=[selector, text], polling=30, timeout=seconds * 1000)

    @property
    def table(self):
        return self.page.evaluate(_READ)

    @property
    def status(self):
        return self.text("#status")

    @property
    def asking(self):
        return self.page.is_visible("#prompt")

    @property
    def stored(self):
        return self.page.evaluate("({...localStorage})")

    @property
    def save(self):
        return json.loads(self._get(self._get("current")))

    def _get(self, key):
        return self.page.evaluate("(key) => localStorage.getItem(pig.prefix + key)", key)

    def store(self, text, key=None):
        """With no key, in place of the current game."""
        key = key or self._get("current") or "game"
        self.page.evaluate(
            "([key, text]) => localStorage.setItem(pig.prefix + key, text)", [key, text]
        )
