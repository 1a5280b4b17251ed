"""A loopback server that behaves as GitHub Pages does, and can be made slow or faulty.

Sites live under sub-paths, responses last ten minutes, and a deploy deletes the old files. Pages
gzips the types that the npm package mime-db calls compressible, so not zip or xz. Bytes are counted
and throttled here, where a service worker can't slip past.
"""

import contextlib
import gzip
import re
import socket
import threading
import time
from collections.abc import Callable
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from pig_game.project import Files, content_type, digest
from pig_game.server import LoopbackServer

_CHUNK = 8192
_COMPRESSIBLE = r"text/|image/svg|application/(wasm|json|manifest\+json|octet-stream)"


def read_site(folder: Path) -> Files:
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@cache
def _packed(content: bytes) -> tuple[bytes, str]:
    return gzip.compress(content, 6), f'"{digest(content)}"'


class Pages(LoopbackServer):
    """Serves a site as GitHub Pages would. Use it in a `with` block, and `deploy` a site to it."""

    def __init__(self, bits_per_second: float = 0, latency: float = 0) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.bits_per_second, self.latency = bits_per_second, latency
        self.files: Files = {}
        self.sent: list[tuple[str, int]] = []
        # Called with the path before each chunk of a body. It may wait; False drops the connection.
        self.gate: Callable[[str], bool] = lambda path: True
        self.compresses = True
        self.types: dict[str, str] = {}  # by suffix, for a host that gets them wrong
        self.gives_length = True
        self.redirects_index = False
        self.connections: set[socket.socket] = set()
        self._line = threading.Lock()
        self._line_free = 0.0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def deploy(self, site: Files, name: str = "pig") -> str:
        for content in site.values():
            _packed(content)
        others = {
            path: file for path, file in self.files.items() if not path.startswith(f"/{name}/")
        }
        self.files = others | {f"/{name}/{path}": file for path, file in site.items()}
        return f"http://127.0.0.1:{self.server_port}/{name}/"

    def bytes_sent(self) -> tuple[int, int]:
        """Count the bytes sent before the first roll is possible, and in all."""
        paths, sizes = zip(*self.sent, strict=True)
        return sum(sizes[: [path.endswith("/sw.js") for path in paths].index(True)]), sum(sizes)

    def stop(self) -> None:
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_: object) -> None:
        self.stop()

    def wait_for_line(self, size: int) -> None:
        """Wait until these bytes would have been sent, as all connections share one line."""
        if self.bits_per_second:
            with self._line:
                start = max(self._line_free, time.monotonic() - 0.002)
                self._line_free = arrival = start + size * 8 / self.bits_per_second
            time.sleep(max(0, arrival - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    server: Pages
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        with contextlib.suppress(OSError):
            super().handle()
        self.server.connections.discard(self.connection)

    def do_GET(self) -> None:
        server = self.server
        time.sleep(server.latency)
        path = urlsplit(self.path).path
        if server.redirects_index and path.endswith("/index.html"):
            self.send_response(308)
            self.send_header("Location", path.removesuffix("index.html"))
            self.send_header("Content-Length", "0")
            self.end_headers()
            return
        path = unquote(f"{path}index.html" if path.endswith("/") else path)
        content = server.files.get(path)
        kind = server.types.get(Path(path).suffix) or content_type(path)
        gzipped = server.compresses and re.match(_COMPRESSIBLE, kind)
        body = b"Not found" if content is None else content
        body, tag = _packed(body) if gzipped else (body, _packed(body)[1])
        unchanged = content is not None and self.headers["If-None-Match"] == tag
        self.send_response(404 if content is None else 304 if unchanged else 200)
        self.send_header("Content-Type", kind)
        if gzipped:
            self.send_header("Content-Encoding", "gzip")
        if server.gives_length:
            self.send_header("Content-Length", str(len(body)))
        else:
            self.send_header("Connection", "close")
        self.send_header("Cache-Control", "no-store" if content is None else "max-age=600")
        self.send_header("Vary", "Accept-Encoding")
        self.send_header("ETag", tag)
        self.end_headers()
        for start in range(0, 0 if unchanged else len(body), _CHUNK):
            if not server.gate(path):
                self.close_connection = True
                return
            chunk = body[start : start + _CHUNK]
            server.wait_for_line(len(chunk))
            server.sent.append((path, len(chunk)))
            self.wfile.write(chunk)

    def log_message(self, format: str, *args: Any) -> None:
        pass
