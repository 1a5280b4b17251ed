"""Word the verdict on a finished game: how accurately each person chose, and their worst habit."""

from pig_core.game import Game
from pig_core.match import Match
from pig_core.odds.review import Habit, Review
from pig_core.players import HUMAN
from pig_web.game.words import common
from pig_web.language import joined, percent, said, tr


def accuracies(match: Match, review: Review) -> dict[int, int]:
    """Give each person's accuracy as a whole percentage, by seat.

    That needs the exact chance of every move. Someone who never had a choice is left out.
    """
    if not review.curve or is_partial(match) or match.has_changed_hands:
        return {}
    judged = (seat for seat in people(match) if seat in review.had_a_choice)
    return {seat: round(100 * review.accuracy(seat)) for seat in judged}


def verdict(match: Match, review: Review, with_perfect_play: Game | None) -> str:
    """Word the verdict, as lines. `with_perfect_play` is the end that the same dice allowed."""
    lines = []
    for seat, accuracy in accuracies(match, review).items():
        who = common.name(match.seats, seat)
        worst = habit(who, next(iter(review.habits(seat)))) if accuracy < 100 else ""
        if len(people(match)) == 1:
            comparison = ""
            if with_perfect_play:
                comparison = _perfect_play(
                    match.game.winner == seat, with_perfect_play.winner == seat
                )
            lines += [grade(accuracy, who), joined(worst, comparison)]
        else:
            lines.append(joined(grade(accuracy, who), worst))
    return "\n".join(lines).strip()


def grade(accuracy: int, who: str) -> str:
    """Word an accuracy, as in "Solid: 95% accuracy."."""
    return said(
        who,
        "{word}: {accuracy} accuracy.",
        "{word}: {accuracy} accuracy for {who}.",
        word=_word(accuracy),
        accuracy=percent(accuracy / 100),
    )


def _word(accuracy: int) -> str:
    # In Classic, always holding at 20 gets about 98, at 15 about 95, and at 10 about 86.
    if accuracy == 100:
        return tr("Brilliant")
    if accuracy >= 98:
        return tr("Excellent")
    if accuracy >= 93:
        return tr("Solid")
    return tr("Shaky") if accuracy >= 80 else tr("Careless")


def habit(who: str, habit: Habit) -> str:
    if habit is Habit.HELD_EARLY:
        return said(who, "You held too early.", "{who} held too early.")
    if habit is Habit.ROLLED_ON:
        return said(who, "You rolled on too long.", "{who} rolled on too long.")
    if habit is Habit.PASSED:
        return said(who, "You passed without rolling.", "{who} passed without rolling.")
    if habit is Habit.FEW_DICE:
        return said(who, "You rolled too few dice.", "{who} rolled too few dice.")
    if habit is Habit.MANY_DICE:
        return said(who, "You rolled too many dice.", "{who} rolled too many dice.")
    return said(who, "You chose the wrong button.", "{who} chose the wrong button.")


def _perfect_play(has_won: bool, perfect_play_wins: bool) -> str:
    if perfect_play_wins and has_won:
        return tr("With these dice, perfect play wins too.")
    if perfect_play_wins:
        return tr("With these dice, perfect play would have won.")
    if has_won:
        return tr("With these dice, perfect play would have lost.")
    return tr("With these dice, even perfect play loses.")


def people(match: Match) -> list[int]:
    return [number for number, seat in enumerate(match.seats) if seat.player == HUMAN]


def is_partial(match: Match) -> bool:
    """Tell whether the game's first moves are no longer known."""
    return bool(match.forgotten or any(match.start.scores))  # older saves have no such count
