"""How the tracker says no to a phone."""

from http import HTTPStatus


class Denied(Exception):
    """A phone's request that can't be met. The message is fit for a player to read."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status
