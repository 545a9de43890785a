"""Every error that evalgap raises on purpose."""


class EvalgapError(Exception):
    """An error whose message is written for the user, and is shown with no traceback."""


class InputError(EvalgapError):
    """A flag, setting or file is wrong. Commands exit with 2."""


class Unavailable(EvalgapError):
    """A store, model or endpoint cannot be reached. Commands exit with 1."""


class Unreadable(EvalgapError):
    """A sample cannot become an exchange. It is dropped, and counted under `reason`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
