"""The errors that Parvi raises on purpose. Their messages are written for users."""


class ParviError(ValueError):
    """The input or the request cannot be used. The message names the cause and the remedy."""


class LimitError(ParviError):
    """The input is past a stated limit."""
