"""Download a file. A slow line is waited for, and only one that has gone silent is given up."""

import asyncio
from typing import Any

from pyodide.ffi import to_js
from pyscript import window


async def download(path: str, patience: float = 15) -> Any:
    """Return the file as an ArrayBuffer. `patience` is the most seconds without a byte.

    Raises OSError if the server refuses, and JsException if the line fails or is silent.
    """
    stopper, chunks = window.AbortController.new(), []
    loop = asyncio.get_event_loop()
    timer = loop.call_later(patience, stopper.abort)
    try:
        response = await window.fetch(path, signal=stopper.signal)
        if not response.ok:
            raise OSError(path)
        reader = response.body.getReader()
        while not (chunk := await reader.read()).done:
            chunks.append(chunk.value)
            timer.cancel()
            timer = loop.call_later(patience, stopper.abort)
    finally:
        timer.cancel()
    return await window.Blob.new(to_js(chunks)).arrayBuffer()
