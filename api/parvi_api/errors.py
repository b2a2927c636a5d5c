"""The service's own errors."""

from parvi.errors import ParviError


class Unauthorized(ParviError):
    """No valid key came with the request."""


class NotFound(ParviError):
    """It does not exist, or belongs to another workspace."""


class Conflict(ParviError):
    """It exists, but is not in the state that the request needs."""
