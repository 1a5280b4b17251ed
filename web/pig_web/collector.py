"""Keep Python's garbage collector from holding up input.

It can't be interrupted, and looking through all that the solver keeps takes it a tenth of a second
or more. So what is in use is set aside, where it does not look. That is still freed when nothing
refers to it, unless it is part of a cycle. Those leftovers are collected once there are many.
"""

import gc

_MOST_SET_ASIDE = 300_000  # objects


def set_aside() -> None:
    gc.freeze()


def collect_leftovers() -> None:
    """Call this between one solve and the next, as there is then least to look at."""
    if gc.get_freeze_count() > _MOST_SET_ASIDE:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
