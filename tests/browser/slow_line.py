"""A bad connection, on loopback: everything is late, and now and then it is all cut."""

import asyncio
import threading
from contextlib import suppress


class SlowLine:
    """Listens on `port` at once, and passes on to `target` when that has been set."""

    def __init__(self, delay):
        self.target = None
        self.cuts = 0
        self._delay = delay  # each way
        self._ends = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def cut_every(self, seconds, first):
        def cut():
            self.cuts += 1
            self._cut()
            self._loop.call_later(seconds, cut)

        self._loop.call_soon_threadsafe(self._loop.call_later, first, cut)

    def close(self):
        async def wind_up():
            self._server.close()
            self._cut()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self._run(wind_up())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    def _cut(self):
        for end in list(self._ends):
            end.transport.abort()

    async def _relay(self, requests, near):
        with suppress(OSError):
            answers, far = await asyncio.open_connection("127.0.0.1", self.target)
            self._ends |= {near, far}
            await asyncio.gather(self._pass_on(requests, far), self._pass_on(answers, near))
            self._ends -= {near, far}
        near.close()

    async def _pass_on(self, reader, writer):
        late = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await late.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                late.put_nowait((self._loop.time() + self._delay, data))
        late.put_nowait((self._loop.time() + self._delay, b""))
        await delivering
