"""Pack the large files ourselves, since Pages leaves a zip as it is, and some hosts everything."""

import lzma

from pig_game.project import Files, announce, cached, digest

# The page's unpacker checks CRC32 only. Neither WebAssembly nor bytecode is aligned, hence pb=0.
_FILTER = {
    "id": lzma.FILTER_LZMA2,
    "preset": 9 | lzma.PRESET_EXTREME,
    "dict_size": 1 << 24,
    "pb": 0,
}


def packed(files: Files) -> Files:
    """The page unpacks one file at a time, so the smallest, which arrive soonest, come first."""
    result: Files = {}
    for path, content in sorted(files.items(), key=lambda file: len(file[1])):
        large = path.endswith((".wasm", ".zip"))
        result |= {f"{path}.xz": _xz(path, content)} if large else {path: content}
    return result


def _xz(path: str, content: bytes) -> bytes:
    settings = _FILTER | {"lc": 4 if path.endswith(".zip") else 3}  # as packs each smallest

    def pack() -> bytes:
        announce("Packing (kept for next time)...")
        return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[settings])

    key = digest(content, repr(settings).encode())
    return (cached(f"xz-{key}", lambda to: (to / "xz").write_bytes(pack())) / "xz").read_bytes()
