"""Every rule set in the menu plays offline in the built site just as it does natively."""

from pig_core import VARIANTS, init, variants
from pig_core.lookahead import has_target


def test_every_rule_set_is_offered_and_plays_as_it_does_natively(new_seat, pages, real_site):
    url = pages.deploy(real_site, "any/sub-path")
    seat = new_seat(reduced_motion="reduce").open(f"{url}?seed=1").wait_offline()
    pages.stop()
    offered = seat.page.eval_on_selector_all("#prompt-variant option", "o => o.map(o => o.value)")
    ids = {getattr(each, "__name__", each) for each in getattr(variants, "OFFERED", VARIANTS)}
    assert sorted(offered) == sorted(ids)
    for variant in (VARIANTS[id] for id in ids):
        game = init(variant, 20 if has_target(variant) else None)
        seat.start(20, variant.id).play_out(game, most=100)
