from pig_core import VARIANTS, init


def test_every_rule_set_is_offered_and_plays_as_it_does_natively(seat, pages, real_site):
    url = pages.deploy(real_site, "any/sub-path")
    seat.open(f"{url}?seed=1").wait_offline()
    offered = seat.page.eval_on_selector_all("#prompt-variant option", "o => o.map(o => o.value)")
    assert offered == list(VARIANTS)
    for variant in VARIANTS.values():
        seat.start(20, variant.id).play_out(init(variant, 20), most=100)
