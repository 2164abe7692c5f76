"""Serving a user's function as an agent, on a loopback port that the line calls."""

import asyncio
import json
import sys
import traceback
from collections.abc import AsyncIterable, AsyncIterator, Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.backends.function import Function
from voxcheck.backends.outputs import as_speech
from voxcheck.core.case import Case
from voxcheck.core.errors import Crash, Fatal, Unscored
from voxcheck.live import sockets
from voxcheck.live.agent_process import LOOPBACK
from voxcheck.live.line import as_pcm, from_pcm, malformed
from voxcheck.live.playout import MOST_QUEUED
from voxcheck.live.reports import REPORTS

READY = "voxcheck: the agent is loaded"
LONGEST_LINE = 2**26
_FORM = "Write it as `async def agent(frames)`, which yields audio"

Make = Callable[[Mapping[str, Any]], Function]
"""From a model's own settings to its function."""


def main() -> None:
    """Serve the function `sys.argv[2]`, from the working folder, on the port `sys.argv[1]`."""

    def make(settings: Mapping[str, Any]) -> Function:
        return Function.parse({**settings, "name": sys.argv[2]}, Path.cwd())

    async def serve() -> None:
        server = await listen(make, int(sys.argv[1]))
        print(READY)
        await server.serve_forever()

    try:
        make({}).load()
    except Fatal as error:
        sys.exit(str(error))
    asyncio.run(serve())


async def listen(make: Make, port: int) -> asyncio.Server:
    return await asyncio.start_server(partial(_answer, make), LOOPBACK, port, limit=LONGEST_LINE)


async def _answer(make: Make, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    heard: asyncio.Queue[bytes] = asyncio.Queue()

    async def send(**message: Any) -> None:
        writer.write(f"{json.dumps(message, default=str)}\n".encode())
        await writer.drain()

    async def frames(rate: int) -> AsyncIterator[Clip]:
        while data := await heard.get():
            yield Clip(from_pcm(sockets.read_base64(data.strip())), rate)

    async def talk(function: Function, case: Case, rate: int) -> None:
        try:
            outputs = function.invoke(frames(rate), case, sample_rate=rate)
            if not isinstance(outputs, AsyncIterable):
                getattr(outputs, "close", bool)()  # a coroutine would warn that it never ran
                raise Crash(f"it is no async generator. {_FORM}")
            async for output in outputs:
                await send(**_message(output, rate))
                await asyncio.sleep(0)
            await send(returned=True)
        except ConnectionError:
            pass
        except Exception as error:
            print(*traceback.format_tb(error.__traceback__)[1:], repr(error), file=sys.stderr)
            named = "" if isinstance(error, Unscored) else f"it raised {type(error).__name__}: "
            await send(crash=f"{named}{error}")

    with suppress(ConnectionError, ValueError):
        hello = json.loads(await reader.readline())
        function = make(hello["settings"])
        try:
            function.load()
        except Fatal as error:
            await send(fatal=str(error))
            return
        await send(ready=True)
        case = Case(hello["id"], tags=hello["tags"])
        talking = asyncio.create_task(talk(function, case, hello["rate"]))
        try:
            while data := await reader.readline():
                heard.put_nowait(data)
        finally:
            heard.put_nowait(b"")  # its frames end, and it has a moment to tidy up
            await asyncio.wait([talking], timeout=0.2)
            talking.cancel()
            writer.close()


def _message(output: Any, rate: int) -> dict[str, Any]:
    if isinstance(output, str):
        if output != "clear":
            raise malformed(f'it yielded {output!r:.40}. Yield audio, "clear" or a report')
        return {"clear": True}
    if isinstance(output, Mapping) and any(name in output for name in REPORTS):
        return {name: output[name] for name in (*REPORTS, "role") if name in output}
    bare = isinstance(output, bytes) or hasattr(output, "shape")
    if output is None or (bare and not len(output)):
        return {}
    try:
        clip: Clip = as_speech((output, rate) if bare else output).value
    except Exception as error:
        raise malformed(str(error).replace("returned", "yielded")) from None
    # Enough to show a flood, and no more than a line can hold.
    samples = clip.mono()[: (MOST_QUEUED + 1) * clip.rate]
    return {"audio": sockets.as_base64(as_pcm(samples)), "rate": clip.rate}
