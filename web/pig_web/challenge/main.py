"""Add challenges to the page."""

from pig_web.challenge.challenge import Challenge
from pig_web.game.page import Page


def start(page: Page) -> None:
    Challenge(page)
