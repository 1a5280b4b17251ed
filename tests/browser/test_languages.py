"""An English site opens in the visitor's language, and its languages share everything else."""

import pytest

pytestmark = pytest.mark.upstream  # a fork may have one language, or other words

# Notes the prompt's question at every frame in which it can be seen.
_WATCH = """
window.questions = new Set();
const look = () => {
  const question = document.getElementById("prompt-question");
  if (question?.checkVisibility()) questions.add(question.textContent);
  requestAnimationFrame(look);
};
look();
"""
_READ = """() => [...document.querySelectorAll("html, template")]
  .flatMap((root) => [...(root.content ?? root).querySelectorAll("*")])
  .filter((each) => !each.closest("script, style, mpy-config, noscript, #rules-language"))
  .flatMap((each) => [
    ...[...each.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()),
    each.ariaLabel, each.title, each.label, each.dataset.help, each.dataset.name,
  ])
  .filter(Boolean)"""


def catalogues_sent(pages):
    paths = [path for path, _ in pages.sent]
    return {path for path in paths[: paths.index("/pig/sw.js")] if "/language-" in path}


def test_a_spanish_browser_sees_no_english_and_can_change_its_mind_offline(
    new_seat, pages, real_site
):
    seat, url = new_seat(locale="es-MX"), pages.deploy(real_site)
    seat.page.add_init_script(_WATCH)
    seat.open(url).wait_offline()
    assert seat.page.evaluate("[...questions]") == ["¿A cuántos puntos se gana?"]
    assert (seat.page.get_attribute("html", "lang"), len(catalogues_sent(pages))) == ("es", 1)
    table = seat.start(variant="classic").play("rh")
    assert "Jugador" in seat.status

    pages.stop()
    for language, player in ("en", "Player"), ("es", "Jugador"):
        seat.page.click(".btn-rules")
        with seat.page.expect_navigation():
            seat.page.select_option("#language", language)
        assert (seat.wait().table, seat.text("#name-0")) == (table, f"{player} 1")
        assert seat.open(url).page.input_value("#language") == language


def test_an_english_visitor_fetches_no_catalogue_first_but_a_link_can_ask(seat, pages, real_site):
    url = pages.deploy(real_site)
    seat.open(url).wait_offline()
    assert catalogues_sent(pages) == set()
    assert seat.open(f"{url}?lang=es").text(".btn-rules") == "Reglas"
    assert seat.open(f"{url}?lang=xx").text(".btn-rules") == "Rules"
    assert "?lang=xx" in seat.text("#notice")


def test_a_visitors_spanish_is_the_same_as_a_spanish_forks(new_seat, pages, fork, sample_site):
    visitor = new_seat(locale="es", service_workers="block").open(pages.deploy(sample_site))
    fork.edit('lang="en"', 'lang="es"', "web/index.html")
    local = new_seat(locale="en", service_workers="block").open(pages.deploy(fork.build(), "es"))
    assert visitor.page.evaluate(_READ) == local.page.evaluate(_READ)
    assert local.page.get_attribute("#rules-language", "hidden") == ""


def test_a_fork_that_deletes_the_menu_has_one_language(new_seat, pages, fork):
    fork.edit('<select id="language"></select>', "", "web/index.html")
    site = fork.build()
    assert [path for path in site if path.startswith("language-")] == []
    assert new_seat(locale="es").open(pages.deploy(site)).text(".btn-rules") == "Rules"
