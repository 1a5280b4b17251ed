"""A scene is what the table is about to show, as plain data.

The game fills it in first, then each feature may add to it, and then the view draws it. So tests
can read what a player would see, with no browser.
"""

from collections.abc import Callable

from pig_core.endings import rounds_of
from pig_core.lookahead import has_target
from pig_core.match import Match, Step
from pig_core.moves import has_holds, legal_moves
from pig_web.game.words import common, endings, labels, moves, status
from pig_web.language import tr


class Scene:
    def __init__(
        self, match: Match, step: Step | None = None, intro: str = "", is_new: bool = False
    ) -> None:
        self.match, self.game = match, match.game
        self.step = step  # the move just made, if there is one
        self.is_new = is_new  # the match has just started

        # Both are by CSS selector, as in `scene.texts["#stake"] = "bank 12"`.
        self.texts: dict[str, str] = {}
        self.hidden: dict[str, bool] = {}
        # A text for each seat. `scene.seat_texts["level"] = ["", "easy"]` is for #level-0 and -1.
        self.seat_texts: dict[str, list[str]] = {}

        # The status line is these four, one after another.
        self.call = ""  # the rule's own words, such as "Bump!"
        self.intro = intro  # such as "Welcome back."
        self.happened = ""  # such as "Ann banked 12."
        self.next = ""  # such as "Your turn."

        self.card: list[list[str]] = []  # in a game of rounds, the rows of what each one scored
        self.moves = legal_moves(match.game)  # a feature may take some away
        self.is_fixed = False  # a feature chose the rules and the players, and they can't change
        self.is_personal = True  # each seat's score is one player's own result

        # After a win, the main button is the offer of another game if there is one.
        self.offer: Callable[[], object] | None = None
        self.main_button = ".btn-rematch"
        self.leads_with_the_verdict = False  # and not with who won

    def offer_a_game(self, label: str, start: Callable[[], object]) -> None:
        """Put a button for another game under the result, unless one is there already."""
        if not self.offer:
            self.offer, self.main_button = start, ".btn-next"
            self.texts[".btn-next"], self.hidden[".btn-next"] = label, False


def describe_the_table(scene: Scene) -> None:
    """Write the texts around the players' panels. view/panels.py draws the panels themselves."""
    match, game = scene.match, scene.game
    before_the_number, _, after_the_number = endings.goal(game).partition("{number}")
    scene.texts |= {
        "#variant-title": tr(game.variant.title),
        "#goal-before": before_the_number,
        ".winning-score-panel": str(game.target),
        "#round": str(game.round),
        "#goal-after": after_the_number,
        "#last-turn": endings.where_it_stands(match),
        "#roller": common.name(match.seats, game.player),
        "#stake": labels.what_holding_does(match),
    }
    if rounds_of(game.variant.ending):
        scene.card = labels.card(match)
    can_move_the_target = game.variant.movable_target and has_target(game.variant)
    scene.hidden |= {
        ".winning-score-panel": not has_target(game.variant),
        "#round": has_target(game.variant),
        "#mover": match.is_over or not can_move_the_target,
        "#card-frame": not scene.card,
        ".btn-next": True,
    }


def describe_the_dice(scene: Scene) -> None:
    """Write how many dice the next roll throws, where a rule set has many or a choice of them."""
    game, count = scene.game, scene.match.dice_to_throw
    has_yet_to_choose = scene.match.computers_turn and len(game.dice_counts) > 1
    label = "" if has_yet_to_choose else moves.roll_button(game, count)
    before_the_number, _, after_the_number = label.partition("{number}")
    scene.texts |= {
        "#roll-before": before_the_number,
        "#dice-count": str(count) if label else "",
        "#roll-after": after_the_number,
        "#set-aside": moves.set_aside(game),
    }
    scene.hidden |= {
        "#roll-plain": bool(label),
        "#roll-counted": not label,
        "#dice-choice": len(game.dice_counts) == 1,
        "#extra-moves": not game.variant.buttons,
        ".btn-hold": not (game.rolls or has_holds(game.variant)),
    }


def describe_the_status(scene: Scene) -> None:
    """Write the status line: what has just happened, and how the game goes on."""
    if scene.step:
        scene.call = status.own_words(scene.step)
        scene.happened, scene.next = status.narrate(scene.match, scene.step)
    elif scene.is_new:
        scene.next = status.first_turn(scene.match)
    else:
        scene.next = status.position(scene.match)
