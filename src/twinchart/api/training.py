"""To be written."""


def tune() -> None:
    raise NotImplementedError


def twin_reward() -> None:
    raise NotImplementedError
