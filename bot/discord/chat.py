"""Whether anyone has written in a channel since a message, as far as interactions show.

Each interaction names its channel's last message. That costs nothing, where the guild messages intent would
have the bot parse everything said on every server.
"""

from bot.runtime.recent import Recent


class Chat:
    def __init__(self) -> None:
        self._own: Recent[int] = Recent()  # the bot's latest message, by channel
        self._others: Recent[tuple[int, int]] = (
            Recent()
        )  # the last two seen that were not known to be its own

    def saw_last(self, channel: int, message: int) -> None:
        _, latest = self._others.get(channel) or (0, 0)
        if message > max(self._own.get(channel) or 0, latest):
            self._others.put(channel, (latest, message))

    def sent(self, channel: int, message: int) -> None:
        self._own.put(channel, max(self._own.get(channel) or 0, message))
        earlier, latest = self._others.get(channel) or (0, 0)
        if latest == message:  # an interaction told of it before Discord's answer did
            self._others.put(channel, (0, earlier))

    def buries(self, channel: int, message: int) -> bool:
        return (self._others.get(channel) or (0, 0))[1] > message
