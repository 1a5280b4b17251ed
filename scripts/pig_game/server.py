"""Serve the site from memory on loopback, and rebuild it whenever a source file is saved."""

import contextlib
import errno
import html
import os
import re
import sys
import threading
import time
import webbrowser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from urllib.parse import unquote, urlsplit

from pig_game.build.site import build, fetch_runtime
from pig_game.project import CORE, WEB, Files, Problem, content_type

_RELOAD = """<script>setInterval(async () => {
  const latest = await fetch("build-number").then((r) => r.ok && r.text(), () => false);
  if (latest && latest !== "%s") location.reload();
}, 250)</script>"""

# A published build served earlier on this port leaves a service worker behind. This retires it.
_RETIRE = b"""skipWaiting();
onactivate = (event) => event.waitUntil(registration.unregister().then(async () => {
  for (const page of await clients.matchAll({type: "window"})) page.navigate(page.url);
}));"""

_MISTAKE = """<!doctype html><html lang="en" data-state="failed"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>Pig: a mistake</title><body style="font: 1rem/1.5 system-ui; margin: 2rem"><main>
<h1>That didn't build</h1><pre role="alert" style="white-space: pre-wrap">%s</pre>
<p>Fix it and save. This page will reload, and a game in progress will carry on.</p></main>"""


class LoopbackServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would let us take a busy port
    request_queue_size = 64

    def server_bind(self) -> None:
        """Bind as HTTPServer does, but skip its lookup of our own name, which stalls on macOS."""
        TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()


class _Server(LoopbackServer):
    """Serves the latest build, with a script that reloads the page when there is a newer one."""

    files: Files

    def show(self, site: Files) -> None:
        number = str(time.time_ns())
        page = site["index.html"] + (_RELOAD % number).encode()
        self.files = site | {"index.html": page, "build-number": number.encode(), "sw.js": _RETIRE}

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reload drops its downloads
            print(f"A request failed: {sys.exception()!r}", file=sys.stderr)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
        content = self.server.files.get(path)
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", content_type(path))
        self.send_header("Content-Length", str(len(content)))
        hashed = re.match(r"\w+-[0-9a-f]{12}/", path)
        self.send_header("Cache-Control", "max-age=86400" if hashed else "no-store")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(port: int, open_browser: bool) -> None:
    """Serve the site until Ctrl+C, and build it again after each edit."""
    try:
        server = _Server(("127.0.0.1", port), _Handler)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({error.strerror})"
        raise Problem(f"Port {port} {cause}: choose another with --port.") from None
    with server:
        fetch_runtime()  # no edit can make up for a missing npm, so this one is fatal
        sources = _sources()
        server.show(_build_or_explain())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        print(f"Pig is at {url} (Ctrl+C stops it)", flush=True)
        if open_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        while True:
            time.sleep(0.05)
            if sources != (sources := _sources()):
                started = time.perf_counter()
                server.show(_build_or_explain())
                print(f"Reloaded in {time.perf_counter() - started:.2f} s", flush=True)


def _build_or_explain() -> Files:
    try:
        return build(published=False)
    except (Problem, OSError, UnicodeError) as mistake:
        print(mistake, file=sys.stderr, flush=True)
        return {"index.html": (_MISTAKE % html.escape(str(mistake))).encode()}


def _sources() -> dict[Path, tuple[int, int]]:
    """Return the time and the size of every source file, so that an edit can be noticed."""
    found = {}
    for root in CORE, WEB:
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = set(subfolders) - {"__pycache__", "node_modules"}
            for file in (Path(folder, name) for name in names if not name.startswith(".")):
                with contextlib.suppress(FileNotFoundError):  # editors save by renaming
                    status = file.stat()
                    found[file] = status.st_mtime_ns, status.st_size
    return found


def _has_screen() -> bool:
    """Tell whether a window can open. If not, Python would start a text browser in the terminal."""
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(os.environ.get(name) for name in wanted)
