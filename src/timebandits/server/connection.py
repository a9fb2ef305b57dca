"""A viewer, with the way to reach it."""

import asyncio
from collections.abc import Callable

from msgspec import UNSET, json, structs

from timebandits.match.commands import RequestId
from timebandits.match.refusal import Refusal
from timebandits.protocol.messages import DoneMessage, Message, RefusedMessage, ReplyMessage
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
        is_guest: bool = False,
    ) -> None:
        super().__init__(device, wants_tips)
        self.send = send
        self.address = address
        self.at_home = at_home  # it is told where the host's port is, which gives it no power
        self.token = token  # the device's secret, from which its seats' codes are derived
        self.is_guest = is_guest  # of a browser, in which it may begin no game of its own
        self.jobs: list[asyncio.Task[None]] = []  # the coach's, which end when it closes

    def tell(self, message: Message | ReplyMessage) -> None:
        self.send(json.encode(message))

    def reply(self, to: RequestId, reply: ReplyMessage | None) -> None:
        if reply or to is not UNSET:
            self.tell(structs.replace(reply or DoneMessage(), id=to))

    def refuse(self, refusal: Refusal, to: RequestId = UNSET) -> None:
        self.tell(RefusedMessage.of(refusal, to))
