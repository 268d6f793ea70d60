"""The time that a game has been played for."""

from time import monotonic


class Clock:
    """A stopwatch, which begins stopped."""

    def __init__(self, seconds: float = 0) -> None:
        self._banked = seconds
        self._running_since: float | None = None

    @property
    def seconds(self) -> int:
        if self._running_since is None:
            return int(self._banked)
        return int(self._banked + monotonic() - self._running_since)

    def start(self) -> None:
        if self._running_since is None:
            self._running_since = monotonic()

    def stop(self) -> None:
        if self._running_since is not None:
            self._banked += monotonic() - self._running_since
            self._running_since = None


def as_time(seconds: int) -> str:
    """Such as 4:05, or 1:04:05."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
