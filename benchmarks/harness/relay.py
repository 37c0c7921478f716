"""Slow Wi-Fi, or a distant database: a relay on loopback that holds every byte back, each way."""

import asyncio
import threading
import time
from contextlib import suppress

HOST = "127.0.0.1"
DELAY = 0.06


class Relay:
    def __init__(self, port, delay=DELAY):
        self.target, self.delay, self._resumes = port, delay, 0.0

    def stall(self, seconds):
        """Nothing passes for so long, and then all that was held arrives together."""
        self._resumes = time.monotonic() + seconds

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(ready)), daemon=True)
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *_):
        self._stop()
        self._thread.join(10)

    async def _serve(self, ready):
        listening, stopped = await asyncio.start_server(self._join, HOST, 0), asyncio.Event()
        loop = asyncio.get_running_loop()
        self._stop = lambda: loop.call_soon_threadsafe(stopped.set)
        self.port = listening.sockets[0].getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        ready.set()
        await stopped.wait()
        listening.close()

    async def _join(self, near_in, near_out):
        with suppress(OSError, asyncio.CancelledError):
            far_in, far_out = await asyncio.open_connection(HOST, self.target)
            await asyncio.gather(self._pass(near_in, far_out), self._pass(far_in, near_out))
        near_out.close()

    async def _pass(self, source, sink):
        loop, held = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            with suppress(OSError):
                while True:
                    due, chunk = await held.get()
                    await asyncio.sleep(due - loop.time())
                    while time.monotonic() < self._resumes:
                        await asyncio.sleep(0.02)
                    if not chunk:
                        break
                    sink.write(chunk)
                    await sink.drain()
            sink.close()

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await source.read(1 << 16):
                held.put_nowait((loop.time() + self.delay, chunk))
        held.put_nowait((loop.time() + self.delay, b""))
        await delivery
