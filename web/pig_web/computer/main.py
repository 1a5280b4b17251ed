"""Add computer players to the page."""

from pig_web.computer.computer import Computer
from pig_web.game.page import Page


def start(page: Page) -> None:
    Computer(page)
