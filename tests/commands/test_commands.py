"""The build and serve commands work from a clone or a package, and name what stops them."""

import os
import socket
import sys
import zipfile
from types import SimpleNamespace
from urllib.request import urlopen

import pytest

from forks import ROOT, serving
from pig_game.build import npm


def assert_one_line(done, expected):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert expected in line


@pytest.mark.parametrize("command", [["--port", "0"], ["build", "--out", "site"]])
def test_missing_npm(fork, tmp_path, command):
    done = fork.run(*command, PATH=str(tmp_path), PIG_CACHE=str(tmp_path / "cache"))
    assert_one_line(done, "npm was not found")


def test_no_network(fork, tmp_path):
    with socket.socket() as deaf:  # bound but not listening, so connections are refused
        deaf.bind(("127.0.0.1", 0))
        done = fork.run(
            *("build", "--out", "site"),
            PIG_CACHE=str(tmp_path / "cache"),
            npm_config_cache=str(tmp_path / "npm"),
            npm_config_registry=f"http://127.0.0.1:{deaf.getsockname()[1]}",
        )
    assert_one_line(done, "Check the network")
    assert list((tmp_path / "cache").iterdir()) == []


def test_busy_port(fork, pages):
    assert_one_line(fork.run("--port", pages.server_port), f"Port {pages.server_port} is in use")


@pytest.mark.parametrize("built_before", [False, True])
def test_an_output_folder_with_other_files_is_left_alone(fork, built_before):
    if built_before:
        fork.build()
    thesis = fork.folder / "site/notes/thesis.txt"
    thesis.parent.mkdir(parents=True)
    thesis.write_text("mine")
    before = sorted((fork.folder / "site").rglob("*"))
    assert_one_line(fork.run("build", "--out", "site"), "notes/thesis.txt")
    assert sorted((fork.folder / "site").rglob("*")) == before
    assert_one_line(fork.run("build", "--out", thesis), "is a file")
    assert thesis.read_text() == "mine"


def test_a_build_repeats_exactly_and_replaces_an_earlier_one(fork, sample_site):
    (fork.folder / "web/later").mkdir()
    fork.append("Later.", "web/later/note.txt")
    assert fork.build().keys() != sample_site.keys()
    (fork.folder / "web/later/note.txt").unlink()
    (fork.folder / "site/art/.DS_Store").touch()
    assert fork.build() == sample_site


def test_a_published_site_has_its_notices_and_no_reload_code(sample_site):
    notices = sample_site["licenses.txt"].decode()
    assert (ROOT / "LICENSE").read_text("utf-8") in notices
    names = "Apache License,Mozilla Public,PYTHON SOFTWARE FOUNDATION,Open Font,codedent"
    names += ",to-json-callback,Emscripten Authors,libffi - ,Expat maint,Stefan Krah,HACL,Zstandard"
    names += ",NumPy Developers,Ryan Juckett,University of Tennessee,Highway,pythoncapi-compat"
    for name in names.split(","):
        assert name in notices
    assert "OpenBLAS" not in notices and "libgfortran" not in notices  # which we don't ship
    assert not [path for path, content in sample_site.items() if b"build-number" in content]


def test_the_package_works_outside_the_checkout(fork, tmp_path, sample_site):
    # The wheel is built from the sdist, so this covers both.
    built = fork.python("-m", "build", "--no-isolation")
    assert built.returncode == 0, built.stderr
    (wheel,) = (fork.folder / "dist").glob("pig_game-*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "node_modules" in name]
    home = tmp_path / "installed"
    assert fork.python("-m", "pip", "install", "--no-deps", "--target", home, wheel).returncode == 0

    fork.folder.rename(tmp_path / "gone")
    fork.folder.mkdir()
    (program,) = [*home.glob("bin/pig-game*"), *home.glob("Scripts/pig-game*")]
    assert fork.python(program, "build", "--out", "out", PYTHONPATH=str(home)).returncode == 0
    assert (fork.folder / "out/sw.js").read_bytes() == sample_site["sw.js"]
    assert fork.python("-c", "import pig_core", PYTHONPATH=str(home), PATH="").returncode == 0
    command = [sys.executable, program, "serve", "--port", "0"]
    with serving(command, cwd=fork.folder, env=os.environ | {"PYTHONPATH": str(home)}) as url:
        assert b'id="prompt-target"' in urlopen(url).read()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Node.js is a shell script")
@pytest.mark.parametrize(
    ("version", "expected"),
    [("v16.3.0", "is v16.3.0, and must be 18"), ("v22.1.0", "disk is full")],
)
def test_a_failure_of_node_is_named_for_what_it_is(fork, tmp_path, sample_site, version, expected):
    node = tmp_path / "node"
    node.write_text(f"#!/bin/sh\necho {version}\necho 'the disk is full' >&2\nexit 1")
    node.chmod(0o755)
    fork.append(f"UNCOMPILED = {version!r}", "web/pig_web/__init__.py")
    assert_one_line(fork.run("build", "--out", "site", PATH=str(tmp_path)), expected)


def test_npm_on_windows_is_the_cmd_file(tmp_path, monkeypatch):
    for name in "npm", "npm.cmd":
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(npm, "sys", SimpleNamespace(platform="win32"))
    assert npm.program("npm").lower().endswith("npm.cmd")
