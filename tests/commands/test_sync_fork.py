"""A fork that docs/fork.md makes takes later improvements with no conflict."""

import re
import subprocess
import textwrap

from forks import Fork, code_blocks


def test_it_merges_and_builds_after_upstream_has_moved_on(tmp_path):
    fork = Fork(tmp_path / "fork", sample_rules=False)

    def git(*words):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words]
        done = subprocess.run(command, cwd=fork.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def commit():
        git("add", "--all")
        git("commit", "--message=Edit")

    git("init", "--initial-branch=upstream")
    commit()
    git("switch", "--create", "family")
    (rules,) = [block for block in code_blocks("docs/fork.md") if "def family" in block]
    fork.append(textwrap.dedent(rules))
    fork.edit('lang="en"', 'lang="es-MX"', "web/index.html")
    fork.edit("<span>Pig</span>", "<span>Cerdito</span>", "web/index.html")
    fork.edit("--red: #eb4d4d", "--red: #2f6fc0", "web/style/colours.css")
    fork.edit("#ffb6b9", "#c9b6ff", "web/art/icon.svg")
    (fork.folder / "web/languages/es-MX.po").write_text('msgid "Hold"\nmsgstr "Me planto"\n')
    commit()

    git("switch", "upstream")
    fork.edit('"Welcome back."', '"Good to see you again."', "web/pig_web/play/switching.py")
    fork.edit('tr("Rematch!")', 'tr("Rematch!"), tr("Good luck!")', "web/pig_web/controller.py")
    fork.edit('"Listo"', '"Hecho"', "web/languages/es.po")
    last_rule = re.compile(r"return add\(sum\(roll.faces\)\)(?=\n+#)")
    text, edits = last_rule.subn(
        "return add(2 * sum(roll.faces))", fork.variants.read_text("utf-8")
    )
    fork.variants.write_text(text, "utf-8", newline="\n")
    fork.edit('<meta charset="utf-8">', '<meta charset="UTF-8">', "web/index.html")
    fork.edit("<span>New game</span>", "<span>Start again</span>", "web/index.html")
    fork.edit("--card: #fff;", "--card: #fffefc;", "web/style/colours.css")
    assert (edits, fork.python("scripts/template.py").stderr) == (1, "")
    commit()

    git("switch", "family")
    git("merge", "upstream", "--no-edit")
    done = fork.run("build", "--out", "site")
    assert "3 of " in done.stdout and "\n    Good luck!" in done.stdout, done.stderr
    page = (fork.folder / "site/index.html").read_text("utf-8")
    for text in "Cerdito, el juego", ">Me planto<", ">Hecho<", ">Start again<", ">Family Pig<":
        assert text in page
