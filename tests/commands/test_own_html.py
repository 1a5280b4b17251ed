"""What a fork adds to the page is published, or named."""

import pytest


@pytest.mark.parametrize(
    ("path", "added", "expected"),
    [
        ("web/index.html", '<img src="pgi.png">', "pgi.png is not in web/"),
        ("web/index.html", '<script src="/js/load.js"></script>', "drop its first slash"),
        ("web/style/base.css", "h1 { background: url(gone.png) }", "gone.png is not in web/"),
    ],
)
def test_an_address_that_leads_nowhere_is_named(fork, path, added, expected):
    fork.append(added, path)
    done = fork.run("build", "--out", "site")
    line = len((fork.folder / path).read_text("utf-8").splitlines())
    assert done.returncode == 1
    assert done.stderr.startswith(f"{path}, line {line}: ")
    assert expected in done.stderr


@pytest.mark.parametrize(("text", "ink", "warnings"), [("#fff", 76, 2), ("black", 50, 0)])
def test_faint_text_on_or_in_the_brands_colour_gets_a_warning(fork, text, ink, warnings):
    fork.edit("--red: #eb4d4d", "--red: gold", "web/style/colours.css")
    fork.edit("--on-red: #fff", f"--on-red: {text}", "web/style/colours.css")
    fork.edit("var(--red) 76%", f"var(--red) {ink}%", "web/style/colours.css")
    done = fork.run("build", "--out", "site")
    assert (done.returncode, done.stderr.count("too faint")) == (0, warnings)


def test_another_sites_file_is_named_but_does_not_stop_the_build(fork):
    fork.append('<img src="https://example.org/pig.png">', "web/index.html")
    done = fork.run("build", "--out", "site")
    assert done.returncode == 0
    assert "example.org/pig.png will not load offline" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "path", "expected"),
    [
        ('id="status"', 'id="news"', "web/index.html", 'has no element with id="status"'),
        ("btn-hold", "btn-bank", "web/index.html", 'has no element with class="btn-hold"'),
        ("<span>Pig</span>", "", "web/index.html", "needs an <h1> with the game's name"),
        ("--page: #fbeee6", "--page: var(--card)", "web/style/colours.css", "a plain colour"),
        (
            "\nPRES",
            '\nOFFERED = ["wlid"]\nPRES',
            "pig_core/variants.py",
            "line 11: there is no rule",
        ),
        ("<svg", "<svgg", "web/art/icon.svg", "web/art/icon.svg"),
    ],
)
def test_what_the_game_needs_is_named_when_it_is_missing(fork, old, new, path, expected):
    fork.edit(old, new, path)
    done = fork.run("build", "--out", "site")
    assert (done.returncode, expected in done.stderr) == (1, True), done.stderr
