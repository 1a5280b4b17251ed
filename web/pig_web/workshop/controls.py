"""Connect the workshop's buttons and menus to what they do."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial

from pyodide.ffi import create_proxy
from pyscript import window

from pig_core import Board, Position, Roll
from pig_web.browser.browser import Browser
from pig_web.browser.dom import find, when
from pig_web.game.link import too_long
from pig_web.game.view.table import focus_main_button
from pig_web.language import joined
from pig_web.workshop import allowed, ranking_view, view
from pig_web.workshop.drawing import offer
from pig_web.workshop.files import chosen_in, download
from pig_web.workshop.flow import Workshop
from pig_web.workshop.hand_ins.flow import ClassFlow


def connect(flow: Workshop, browser: Browser) -> None:
    sharing = browser.sharing

    def value(name: str) -> str:
        return str(find(f"#workshop-{name}").value)

    def on_change(name: str, action: Callable[[], object]) -> None:
        when("change", f"#workshop-{name}")(lambda event: action())

    def on_click(selector: str, action: Callable[[], object]) -> None:
        when("click", selector)(lambda event: action())

    def offer_opponents(_: object) -> None:
        names, chosen = flow.opponents(), find("#workshop-opponent").dataset.chosen
        options = {name: f"vs {text}" for name, text in names.items()}
        offer("#workshop-opponent", options, chosen if chosen in names else next(iter(names)))

    def share(link: str, only_copy: bool) -> None:
        said = {"shared": "Shared.", "copied": "The link is copied. It carries the whole text."}

        def report(outcome: str) -> None:
            view.say(joined(too_long(link), said.get(outcome, f"Copy this link: {link}")))

        if only_copy:
            sharing.copy(link, report)
        else:
            sharing.share("", link, report)

    def on_share(name: str, only_copy: bool) -> None:
        then = partial(share, only_copy=only_copy)
        on_click(f"#workshop-{name}", lambda: flow.link(value("opponent"), then))

    def copy_for_a_fork(text: str) -> None:
        copied, by_hand = "Copied, ready to paste.", "Copy the text below the steps."
        sharing.copy(text, lambda outcome: view.say(copied if outcome == "copied" else by_hand))

    def showing() -> Workshop | ClassFlow:
        """Return whichever is on show, for the controls that a text and the class share."""
        return flow.the_class if flow.the_class.is_showing else flow

    def save_csv() -> None:
        if text := showing().csv():  # the mark tells a spreadsheet that names may have accents
            download("ranking.csv", "\ufeff" + text)

    async def open_files() -> None:
        if files := await chosen_in("#workshop-open"):
            showing().open_files(files)

    def meet() -> None:
        ranking_view.keep_the_chosen_two()
        showing().meet(value("first"), value("second"))

    def take_the_suggestion() -> None:
        if flow.trial and flow.trial.longer_text:
            view.edit_text(flow.trial.longer_text)
        find("#workshop-findings").focus()

    def closed(_: object) -> None:
        if not find("#workshop").open:
            focus_main_button()
            flow.closed()

    names = {"roll": Roll, "position": Position, "board": Board}
    completions = {name: [each.name for each in fields(kind)] for name, kind in names.items()}
    words = [*allowed.OURS, *allowed.BUILT_INS, *names, "math"]
    words += ["must_roll", "say", "weights", "labels", "on_hold", "ending", "others", "buttons"]
    typed = create_proxy(lambda text, replaces_all: showing().typed(text, replaces_all))
    view.mount(typed, completions | {"math": allowed.MATH, "": words})
    chooser = find("#workshop-opponent")
    chooser.dataset.chosen = ""
    on_change("texts", lambda: flow.choose(value("texts")))
    on_change("rules", lambda: showing().work_with(value("rules")))
    on_change("pictured", lambda: flow.picture(value("pictured")))
    on_change("opponent", lambda: setattr(chooser.dataset, "chosen", value("opponent")))
    on_click("#workshop-meet", meet)
    on_change("first", ranking_view.keep_the_chosen_two)
    on_change("second", ranking_view.keep_the_chosen_two)
    on_click("#workshop-class", flow.show_the_class)
    on_click("#workshop-suggestion", take_the_suggestion)
    on_click("#workshop-accept", flow.accept)
    on_click("#workshop-accept", lambda: find("#workshop-play").focus())
    on_click("#workshop-play", lambda: flow.play(lambda: value("opponent")))
    on_click("#workshop-new", flow.new)
    on_click("#workshop-new", lambda: window.pig.editor.focus())
    on_change("open", lambda: browser.clock.start(open_files()))
    on_click("#workshop-download", lambda: download(*showing().as_a_file()))
    on_click("#workshop-delete", flow.delete)
    on_share("share", only_copy=False)
    on_share("copy", only_copy=True)
    find("#workshop-copy").hidden = not sharing.has_share_sheet()
    on_click("#workshop-export", lambda: flow.for_a_fork(copy_for_a_fork))
    on_click("#workshop-csv", save_csv)
    when("checked", "#workshop")(offer_opponents)
    when("close", "#workshop")(closed)
    for kind in "resize", "scroll":
        when(kind, window.visualViewport)(lambda event: view.fit_above_the_keyboard())
