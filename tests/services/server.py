"""A loopback HTTP server that plays a service for a real SDK, and notes what it was sent."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "dummy-key-5f2c91d7e3"


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: bytes
    at: float = field(default_factory=time.monotonic)

    @cached_property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    hang_up: bool = False
    chunks: tuple = ()
    """In place of a body: bytes to send, and seconds to wait, in order. None breaks off."""


class Server(ThreadingHTTPServer):
    """Answers with `script`, in order, and then with its last entry for ever.

    An entry is a `Response`, a JSON body, or a function from a `Received` to either.
    """

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, *script, delay=0.0, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = list(script)
        self.delay = delay
        self.received = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()

    def play(self, *script):
        """Start afresh with another script."""
        self.script, self.received = list(script), []
        return self

    def respond(self, received):
        with self._lock:
            self.received.append(received)
            entry = self.script.pop(0) if len(self.script) > 1 else self.script[0]
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            entry = entry(received) if callable(entry) else entry
            response = entry if isinstance(entry, Response) else Response(entry)
            self._closing.wait(self.delay + response.delay)
            return response
        finally:
            with self._lock:
                self._at_once -= 1


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # a client that timed out, or was killed
            super().handle()

    def _serve(self):
        length = int(self.headers.get("content-length", 0))
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionError
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.respond(Received(self.command, self.path, headers, body))
        if response.hang_up:
            raise ConnectionError
        if response.chunks:
            return self._stream(response)
        data = response.body
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        self.send_response(response.status)
        usual = {"content-type": "application/json", "content-length": len(data)}
        for name, value in {**usual, **response.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        return self.wfile.write(data)

    def _stream(self, response):
        self.send_response(response.status)
        for name, value in {"transfer-encoding": "chunked", **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in (*response.chunks, b""):
            if chunk is None:
                raise ConnectionError
            if isinstance(chunk, bytes):
                self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            else:
                time.sleep(chunk)

    do_GET = do_POST = do_DELETE = _serve  # noqa: N815

    def log_message(self, *_):
        pass
