"""Write a site to a folder without harming anything that an earlier build did not put there."""

from pathlib import Path

from pig_game.project import Files, Problem

_RECORD = ".pig-files"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # left by a look at the folder


def own_files(folder: Path) -> list[Path]:
    """List the files of an earlier build. Anything else in the folder is a Problem."""
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file: give --out a new or empty folder.")
    record = folder / _RECORD
    ours = {_RECORD, *record.read_text("utf-8").splitlines()} if record.is_file() else set()
    files = []
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        litter = path.name in _LITTER or path.name.startswith("._")
        if path.is_symlink() or (path.is_file() and name not in ours and not litter):
            raise Problem(f"{folder} holds other files, such as {name}: choose an empty folder.")
        if path.is_file():
            files.append(path)
    return files


def write_site(site: Files, folder: Path) -> None:
    for file in sorted(own_files(folder), key=lambda file: file.name == _RECORD):
        file.unlink()
        while (file := file.parent) != folder and not any(file.iterdir()):
            file.rmdir()
    # The record goes last and comes first, so an interrupted build can be run again.
    for path, content in {_RECORD: "\n".join(site).encode(), **site}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
