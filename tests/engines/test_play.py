"""Two evenings in the engines that the other browser tests leave out."""

from campaigns.models import Member, Skill, new_id
from rolls.checks.services import roll_check
from rolls.play.taps import Tap
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Visit
from tests.real_server import wait_for
from tests.remote_group import seat_starter_group
from tests.second_evening import LIVE_TABLE, character_named, walk


def skill_named(name):
    return Skill.objects.get(name=name)


def roll_unheard(member_id, character, skill):
    """No stream is told of a roll that another process makes on SQLite."""
    visit = Visit(Member.objects.get(pk=member_id))
    roll_check(Tap(visit, new_id()), character=character, terms=Terms(skill), choices=Choices())


def test_two_evenings(page, new_server, remote):
    server = new_server(env={"DATABASE_URL": ""}, migrated=True).start()
    group = server.call(seat_starter_group)
    gm, climb = remote(server, group.gm), server.call(skill_named, "Climb")
    assert gm.post("choose_character", ready="Brenna", name="Mira").status_code == 200

    page.go(f"{server.url}/join/{group.campaign.invite_token}/")
    page.type("main [name=name]", "Cleo")
    page.tap("button", "Join the table")
    page.type("#ready-pip [name=name]", "Wren")
    page.tap("#ready-pip button")
    page.find(LIVE_TABLE)

    wren = server.call(character_named, group.campaign, "Wren")
    assert gm.post("new_call", "check", subject=climb.pk, who=wren.pk, difficulty=11).status_code == 204
    page.tap("#board button", "Roll Climb")
    page.find("#log .roll", "Wren Climb")
    page.wait_until_gone("#board button", "Roll Climb")

    page.tap("#skills button", "Everything")
    page.tap("#dialog[open] button", "Climb")
    page.tap("#dialog[open] label", "Tricky")
    page.tap("#dialog .dialog-foot .btn-primary")
    page.find("#log .roll", "vs 14")
    page.wait_until_gone("#dialog")

    server.kill()
    page.find(".offline span", "Disconnected")
    page.tap("button", "Note")
    page.find("#toast", "No answer from the server")
    server.call(roll_unheard, group.gm.member.pk, server.call(character_named, group.campaign, "Mira"), climb)
    server.start()
    page.find("#log .roll", "Mira Climb")
    page.wait_until_gone(".offline span")

    caught_up = page.card_ids()
    page.tap("button", "Menu")
    page.tap("#menu a", "History")
    page.find("h1", "History")
    page.wait_until_gone("#menu")
    page.go(server.url + group.gm.url("table"))
    assert wait_for(page.card_ids) == caught_up

    # Starting a browser is most of the cost, so the same one goes on.
    walk(page, server, server.url, remote)
