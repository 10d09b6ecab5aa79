"""What a page can learn of a request whose reply it never heard."""

import json

from django.db.models import F

from campaigns.models import Receipt, new_id
from campaigns.support.receipts import KEPT_FOR
from rolls.models import Call, Entry
from tests.moves import call, fresh


def send(person, tap_id, name, /, *args, **data):
    return person.client.post(person.url(name, *args), {"key": new_id(), **data}, headers={"Tap-Id": tap_id})


def receipts(person, *tap_ids):
    return person.get("receipts", tap=tap_ids).json()


def test_a_retry_gets_the_first_reply_with_its_notice(group):
    tap_id, sword = new_id(), group.skills["Sword"].pk
    first, again = (send(group.gm, tap_id, "new_call", "check", subject=sword) for _ in range(2))
    reply = json.loads(first["HX-Trigger"])
    assert "Tam can't roll that" in reply["done"]["notice"]
    assert (again.status_code, json.loads(again["HX-Trigger"]), Call.objects.count()) == (204, reply, 1)
    assert receipts(group.gm, tap_id, new_id(), "no id") == {tap_id: reply}


def test_a_retry_undoes_nothing_that_was_changed_since(group):
    tap_id = new_id()
    send(group.gm, tap_id, "tactics", number=2)
    send(group.gm, new_id(), "tactics", number=3)
    send(group.gm, tap_id, "tactics", number=2)
    assert fresh(group.campaign).party_modifier == 3


def test_a_blind_roll_is_proved_to_its_roller_alone_and_says_nothing_of_itself(group):
    tap_id = new_id()
    send(group.ana, tap_id, "answer", call(group, "Spot", group.mira, audience="gm"), group.mira)
    assert receipts(group.ana, tap_id) == {tap_id: {"done": {}}}
    assert receipts(group.ben, tap_id) == receipts(group.gm, tap_id) == {}
    send(group.ben, tap_id, "note", text="Another member's id is no retry")
    assert Entry.objects.filter(kind="note").count() == 1


def test_a_refused_request_has_no_receipt_and_can_be_sent_again(group):
    tap_id = new_id()
    assert send(group.ana, tap_id, "free_roll", formula="2d").status_code == 422
    assert receipts(group.ana, tap_id) == {}
    assert send(group.ana, tap_id, "free_roll", formula="2d6").status_code == 204
    assert Entry.objects.count() == 1


def test_old_receipts_go_with_a_later_move_of_the_members(group):
    old, new = new_id(), "0" * 16
    send(group.ana, old, "note", text="Last week")
    Receipt.objects.update(created=F("created") - 2 * KEPT_FOR)
    send(group.ana, new, "note", text="Today")
    assert list(receipts(group.ana, old, new)) == [new]
