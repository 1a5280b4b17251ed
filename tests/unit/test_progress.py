"""What is said of a long job."""

from pig_core.progress import Progress
from pig_core.solver.step3_fill.settle import settle
from pig_core.work import finish


def test_no_time_is_promised_once_the_last_promise_has_run_out():
    now = 0
    progress = Progress(lambda: now)
    now = 9
    progress.note(0.75)
    now = 11
    assert str(progress) == "75%, about 3 s left"
    now = 13
    assert str(progress) == "75%, and taking longer than expected"


def test_a_quick_start_does_not_hide_a_slow_finish():
    now = 0
    progress = Progress(lambda: now)
    for now in range(1, 11):
        progress.note(0.7 + now / 100)
    assert str(progress) == "80%, about 20 s left"


def test_sweeps_that_settle_slowly_are_not_nearly_done_at_halfway():
    errors = [0.5**count for count in range(1, 31)]

    def sweep(guess, _error):
        yield 1.0
        return [guess[0] + errors.pop(0)]

    reported = []
    finish(settle(sweep, [0.0], most=float("inf")), reported.append)
    assert 0.4 < reported[len(reported) // 2] < 0.8
