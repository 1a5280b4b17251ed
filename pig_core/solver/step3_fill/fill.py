"""The whole of step 3."""

from pig_core.odds.limits import NeverEnds
from pig_core.solver.step3_fill.puzzle import Puzzle
from pig_core.solver.step3_fill.setbacks import FixedChoices, cells_read_too_early, repeat_sweeps
from pig_core.solver.step3_fill.sweep import EXACT, Sweeper
from pig_core.work import Work, let_go, part

_NOISE = 1e-6


def fill_tables(puzzle: Puzzle) -> Work[list[float]]:
    """Every phase's, one after another. It uses the puzzle up."""
    sweeper, phases = Sweeper(puzzle), puzzle.layout.phases
    share = 1 / (1 + phases.first_repeating)
    yield from sweeper.mark_results()
    yield from part(_fill_repeating_phases(sweeper), 0, share)
    for done, phase in enumerate(range(phases.first_repeating, 0, -1), 1):
        yield from part(sweeper.sweep_phase(phase), done * share, (done + 1) * share)
    yield from let_go(puzzle.plans)
    return sweeper.tables


def _fill_repeating_phases(sweeper: Sweeper) -> Work[None]:
    cells = yield from cells_read_too_early(sweeper)
    choices = FixedChoices(sweeper)
    if not cells:
        yield from sweeper.sweep_repeating_phases(EXACT, will_repeat=False)
    elif len(cells) <= 2 * sweeper.layout.width:
        yield from repeat_sweeps(sweeper, cells)
    else:
        yield from choices.settle()
    # The sweep assumes that a turn begins with a roll. Passing instead can only gain where it would
    # gain for both players. And where moving gains nothing at all, play may be stuck.
    gain, mine, theirs = yield from sweeper.least_gain_from_moving()
    if gain < -_NOISE:
        raise NeverEnds(f"at {mine} to {theirs} both players do best to pass for ever")
    if not sweeper.puzzle.is_simple and (cells or gain < _NOISE):
        yield from choices.require_an_end()
    yield from let_go(choices.known)
