"""The only code that touches the DOM. This module is the `View` that the controller is handed."""

# ruff: noqa: F401
from pig_web.view.coach import advise
from pig_web.view.earlier import draw_shelf
from pig_web.view.notice import draw_notices
from pig_web.view.prompt import ask, is_asking, read_answer
from pig_web.view.review import close_review, draw_review, show_review_progress
from pig_web.view.table import allow, announce_turn, draw, is_watched, say, show_record
