"""Make a challenge of a shared result, start one from a link, and say who did better."""

from pig_core.match import Match, NewTarget, Step
from pig_core.target import parse_target
from pig_web.challenge import words
from pig_web.challenge.result import Result, result_of, to_beat_in
from pig_web.game.listeners import Shared
from pig_web.game.page import Page
from pig_web.game.prompt import Answer
from pig_web.game.scene import Scene
from pig_web.language import joined, tr
from pig_web.saving.format import Save


class Challenge:
    def __init__(self, page: Page) -> None:
        self._page, self._link = page, page.link
        self._link.why_ignored["beat"] = _why_ignored
        if theirs := self._in_the_link():
            self._link.reminder = tr(
                "The link’s challenge has not been started. This is another game."
            )
            self._link.about = words.to_beat(theirs, is_alone=len(self._link.players) == 1)
        page.listeners.opening.append(self._carry_on)
        page.listeners.answered.append(self._answered)
        page.listeners.starting.append(self._starting)
        page.listeners.changed.append(self._game_changed)
        page.listeners.describe.append(_describe)
        page.listeners.sharing.append(_add_the_result)

    def _in_the_link(self) -> Result | None:
        if self._link.card != "challenge":
            return None
        return Result(*map(int, self._link.asked["beat"].split(",")))

    def _answered(self, answer: Answer) -> bool:
        return answer.card == "challenge" and self._carry_on(answer)

    def _carry_on(self, answer: Answer) -> bool:
        """If the link's challenge has been begun on this device, go back to it and return True."""
        page, theirs = self._page, self._in_the_link()
        if not theirs:
            return False
        saves = page.current.games.with_field("to_beat", rf"\[{theirs.score},").values()
        begun = next(filter(self._is_the_links, saves), None)
        if not begun:
            return False
        self._link.use_up()
        page.browser.address.set_fragment("")  # any rules that it carried are here already
        page.view.close_prompt()
        ours = page.current.as_save()
        if not ours or not (ours.continues(begun) or answer.button == "cancel"):
            page.switcher.restore(begun)
        return True

    def _is_the_links(self, save: Save) -> bool:
        """Tell whether a saved game was started from this very challenge."""
        link, game = self._link, save.contents
        return (
            game is not None
            and to_beat_in(save.extras) == self._in_the_link()
            and not game.changed_hands
            and link.seed in (game.seed, None)
            and save.ids == [link.asked["variant"], *link.players]
            and game.now["target"] == parse_target(link.asked["target"]).target
        )

    def _starting(self, match: Match, answer: Answer) -> None:
        theirs = self._in_the_link()
        if theirs and answer.card == "challenge" and answer.button == "ok":
            match.extras["to_beat"] = list(theirs)

    def _game_changed(self, match: Match, step: Step | None) -> None:
        """End a challenge whose players, rules or winning score are no longer the same."""
        if not to_beat_in(match.extras):
            return
        has_a_new_target = step is not None and isinstance(step.move, NewTarget)
        if has_a_new_target or match.has_changed_hands or match.has_lost_moves:
            del match.extras["to_beat"]
            what = tr("After that change, this game no longer counts as the challenge.")
            self._page.notices.show("challenge", what)


def _describe(scene: Scene) -> None:
    match, theirs = scene.match, to_beat_in(scene.match.extras)
    if not theirs:
        return
    if scene.is_new:
        scene.intro = joined(scene.intro, words.to_beat(theirs, match.is_alone, scene.game.variant))
    if not match.is_over:
        line = scene.texts.get("#last-turn", "")
        scene.texts["#last-turn"] = joined(words.still_to_beat(match, theirs), line)
    elif yours := result_of(match):
        scene.texts["#challenge"] = words.comparison(match, theirs, yours)


def _add_the_result(match: Match, shared: Shared) -> Shared:
    """Turn a link to the same dice into a challenge."""
    result = result_of(match)
    if match.best_person is None or not result or "seed=" not in shared.query:
        return shared
    text = joined(shared.text, words.dare(match, match.best_person))
    return Shared(text, f"{shared.query}&beat={','.join(map(str, result))}")


def _why_ignored(asked: str) -> str:
    return tr("Ignored {asked}: it must be three whole numbers.", asked=asked)
