"""A text carries the history, the record and the bests to another device, and erases nothing."""

import base64
import json
import textwrap
import zlib

import pytest

from forks import DATA
from pig_web.transfer.transfer import take_in, text_to_copy
from stand_ins import Device, Tab, numbers_in, seed_for

pytestmark = pytest.mark.usefixtures("sample_rules")


def old_phone():
    against = {"easy": [3, 1], "annas_plan (workshop)": [1, 0]}
    return Tab(
        Device(
            days=(DATA / "days-v1.json").read_text("utf-8"),
            record=json.dumps({"version": 1, "against": against}),
            best=json.dumps({"version": 1, "results": {"quick:5": 2, "quick:9": 1, "ann~1f:5": 1}}),
            settings=json.dumps({"version": 2, "seats": [["Annabelle", "human"]]}),
        )
    )


def new_phone():
    days = {"version": 1, "accuracy": {"20829": 88, "20831": 70, "20832": 50}, "late": []}
    return Tab(
        Device(
            days=json.dumps(days),
            record=json.dumps({"version": 1, "against": {"easy": [1, 1]}}),
            best=json.dumps({"version": 1, "results": {"quick:5": 1, "quick:9": 3, "quick:7": 4}}),
        )
    )


def test_it_merges_and_pasting_again_or_back_counts_nothing_twice():
    old, new = old_phone(), new_phone()
    for _ in range(2):
        take_in(new.page, text_to_copy(old.page))
        take_in(old.page, text_to_copy(new.page))
    for tab in old.reload(), new:
        assert numbers_in(tab.records.lines["easy"]) == [4, 2]
        bests = json.loads(tab.device["best"])["results"]
        assert [bests[f"quick:{target}"] for target in (5, 7, 9)] == [1, 4, 1]
    accuracies = {day: played.accuracy for day, played in new.daily.history.days().items()}
    assert accuracies == {20828: 91, 20829: 88, 20830: 100, 20831: 70, 20832: 50}
    assert "ann~1f:5" in old.device["best"]


def test_later_games_add_to_what_was_carried():
    tab = Tab(seed=seed_for(6))
    take_in(tab.page, text_to_copy(old_phone().page))
    tab.start(5, opponent="easy").play("rh")
    assert numbers_in(tab.reload().text("#record")) == [4, 1]


def test_it_is_short_and_has_no_names():
    text = text_to_copy(old_phone().page)
    packed = text.split(":")[1]
    assert (
        b"ann" not in zlib.decompress(base64.b32decode(packed + "=" * (-len(packed) % 8))).lower()
    )
    assert len(text) < 320


def test_a_text_and_a_record_from_the_first_release_of_them_open_whole():
    tab = Tab(Device({"record-elsewhere": (DATA / "record-elsewhere-v1.json").read_text("utf-8")}))
    assert numbers_in(tab.records.lines["easy"]) == [3, 1]
    take_in(tab.page, (DATA / "transfer-v1.txt").read_text("utf-8"))
    assert (numbers_in(tab.records.lines["easy"]), len(tab.daily.history.days())) == ([6, 2], 4)


@pytest.mark.parametrize(
    "as_sent",
    [
        lambda text: f"Here is my pig: “{text}”. Love, Mum",
        lambda text: f"Ann: code for pig\n21:04 {text[:60]}\nOops, again. PIG1: {text}",
        lambda text: "\r\n> ".join(textwrap.wrap(text, 40)),
        lambda text: "\ufeff```\n" + "\u200b".join(text.lower()) + "\n```",
    ],
)
def test_it_survives_a_chat_or_a_mail(as_sent):
    tab = Tab()
    take_in(tab.page, as_sent(text_to_copy(old_phone().page)))
    assert len(tab.daily.history.days()) == 4


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: "", "It starts with PIG1"),
        (lambda text: text[9:], "It starts with PIG1"),
        (lambda text: text[:-20], "cut short"),
        (lambda text: text[:-12] + ":END", "changed on the way"),
        (lambda text: text[:50] + "AB"[text[50] == "A"] + text[51:], "changed on the way"),
        (lambda text: text.replace("PIG1", "PIG2"), "newer version"),
    ],
)
def test_a_damaged_text_is_refused_with_a_reason(damage, reason):
    tab = new_phone()
    before = dict(tab.device)
    assert reason in take_in(tab.page, damage(text_to_copy(old_phone().page)))
    assert tab.device == before


def test_full_storage_is_reported():
    tab = Tab()
    tab.device.room = 0
    assert "storage is full" in take_in(tab.page, text_to_copy(old_phone().page))


def test_an_old_phone_with_no_room_is_still_counted_once():
    old, new = old_phone(), Tab()
    old.device.room = old.device.used
    for _ in range(3):
        take_in(new.page, text_to_copy(old.page))
    assert numbers_in(new.records.lines["easy"]) == [3, 1]


def test_a_phone_that_was_restored_from_a_backup_catches_up():
    old = old_phone()
    text_to_copy(old.page)
    restored = Tab(Device(old.device))
    old.device["record"] = json.dumps({"version": 1, "against": {"easy": [30, 1]}})
    take_in(restored.page, text_to_copy(old.page))
    assert numbers_in(restored.records.lines["easy"]) == [30, 1]
