"""What the app tells its screens, which it doesn't know by their classes."""

from textual.message import Message


class OddsReady(Message, bubble=False):
    """The forecaster's thread has worked out more odds or chances."""
