"""A viewer, with the way to reach it."""

import asyncio
from collections.abc import Callable

from msgspec import json

from timebandits.match.refusal import Refusal
from timebandits.protocol.messages import Message, RefusedMessage
from timebandits.protocol.viewer import Viewer


class Connection(Viewer):
    def __init__(
        self,
        device: str,
        send: Callable[[bytes], None],
        address: str = "",
        at_home: bool = False,
        wants_tips: bool = False,
        token: str = "",
    ) -> None:
        super().__init__(device, wants_tips)
        self.send = send
        self.address = address
        self.at_home = at_home  # it is told where the host's port is, which gives it no power
        self.token = token  # the device's secret, from which its seats' codes are derived
        self.jobs: list[asyncio.Task[None]] = []  # the coach's, which end when it closes

    def tell(self, message: Message) -> None:
        self.send(json.encode(message))

    def refuse(self, refusal: Refusal) -> None:
        self.tell(RefusedMessage(refusal.reason, refusal.text))
