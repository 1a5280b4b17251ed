"""The only code that touches the table's DOM. This module is the `View` of ports.py."""

# ruff: noqa: F401
from pig_web.browser.sheets import confirm
from pig_web.coach.main import advise
from pig_web.earlier.view import draw_earlier
from pig_web.game.view.notice import draw_notices
from pig_web.game.view.prompt import (
    ask,
    close_prompt,
    draw_menu,
    is_asking,
    label_the_daily,
    read_answer,
    warn_in_prompt,
)
from pig_web.game.view.table import (
    allow,
    announce_turn,
    draw,
    is_in_sight,
    offer_next,
    say,
    show_record,
    show_verdict,
)
from pig_web.review.view import close_review, draw_review, show_review_progress
