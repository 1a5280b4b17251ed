"""Draw the list of earlier games whenever the prompt opens."""

from pig_web.game.page import Page


def start(page: Page) -> None:
    def draw() -> None:
        from pig_web.earlier import rows, view  # not needed until the prompt opens

        view.draw_earlier(rows.rows(page))

    page.listeners.asking.append(draw)
