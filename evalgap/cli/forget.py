"""`forget`."""


def forget() -> None:
    raise NotImplementedError
