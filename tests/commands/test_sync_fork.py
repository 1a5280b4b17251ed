"""A fork that docs/fork.md makes takes later improvements with no conflict."""

import re
import subprocess
import textwrap

from forks import ROOT, Fork, code_blocks

SPANISH = "web/languages/es.po"


def test_it_merges_and_builds_after_upstream_has_moved_on(tmp_path):
    fork = Fork(tmp_path / "fork")
    note = re.search(r"# Put your own.*\n#.*", (ROOT / "pig_core/variants.py").read_text("utf-8"))
    fork.append(note[0])
    fork.edit("<footer", "<p>Hello</p>\n<p>Goodbye</p>\n<p>Thanks</p>\n<footer", "web/index.html")
    fork.append('msgid "Hello"\nmsgstr "Hola"\n\nmsgid "Goodbye"\nmsgstr "Adiós"', SPANISH)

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
    (fork.folder / "web/languages/es-MX.po").write_text('msgid "Hello"\nmsgstr "Buenas"\n')
    commit()

    git("switch", "upstream")
    fork.append('tr("Good luck!")', "web/pig_web/later.py")
    fork.edit('msgid "Goodbye"\nmsgstr "Adiós"', 'msgid "Goodbye"\nmsgstr "Chao"', SPANISH)
    fork.edit("classic(roll)\n\n\n# Put", "wild(roll)\n\n\n# Put")  # the line nearest to theirs
    fork.edit('<meta charset="utf-8">', '<meta charset="UTF-8">', "web/index.html")
    fork.edit("<p>Thanks", "<p>Thank you", "web/index.html")
    fork.edit('<button class="btn-new"', '<button type="button" class="btn-new"', "web/index.html")
    fork.edit("--card: #fff;", "--card: #fffefc;", "web/style/colours.css")
    assert fork.python("scripts/template.py").stderr == ""
    commit()

    git("switch", "family")
    git("merge", "upstream", "--no-edit")
    done = fork.run("build", "--out", "site")
    assert "\n    Good luck!" in done.stdout, done.stderr
    page = (fork.folder / "site/index.html").read_text("utf-8")
    for text in ">Cerdito<", ">Buenas<", ">Chao<", ">Thank you<", ">Family Pig<":
        assert text in page
