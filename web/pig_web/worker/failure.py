"""The error that the page gets when the worker has no answer."""


class JobFailed(Exception):
    """`kind` is "refused" by the solver, a "mistake" in a function, or the worker has "stopped"."""

    def __init__(self, kind: str, why: str = "") -> None:
        self.kind, self.why = kind, why
