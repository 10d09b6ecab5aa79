"""One walk through a fifth-edition group's second evening, for every kind of browser and for the keyboard.

A `page` has the methods of tests/engines/page.py. Each step ends by finding what only its result has.
"""

from django.conf import settings
from django.test import override_settings

from campaigns.models import Character, Skill, User
from campaigns.support import links
from tests.moves import play
from tests.pictures.making import give_picture
from tests.prep.making import scene
from tests.remote_group import remote
from tests.sessions.story import end, let_pass
from tests.starter_groups import StarterGroup

# Every page of a campaign holds a stream, so the log is what tells the table page from the others.
LIVE_TABLE = "body[data-live=on] #log"
STAT_BLOCK = """Mud Imp
Small fiend
AC 12
HP 7 (2d6)
STR DEX CON INT WIS CHA
8 (-1) 14 (+2) 10 (+0) 9 (-1) 10 (+0) 7 (-2)
Actions
Claw. Melee Attack Roll: +4. Hit: 4 (1d4 + 2) damage."""


@override_settings(ALLOWED_HOSTS=["testserver"])
def a_week_after_the_first():
    group = StarterGroup("fifth-edition")
    give_picture(group, mill := scene(group, "The mill", text="The wheel turns.", on=True))
    play(group.gm, "read_aloud", mill)
    end(group)
    let_pass(days=7)
    play(group.gm, "session_dialog", name="")
    group.gms_link = links.sign_in_path(group.gm.user)
    group.perception = Skill.objects.get(campaign=group.campaign, name="Perception")
    return remote(group)


def own_two_backups(user):
    User.objects.filter(pk=user.pk).update(is_owner=True)
    (folder := settings.DATA_DIR / "backups" / "daily").mkdir(parents=True, exist_ok=True)
    for name in ("0001-2027-01-01.zip", "0002-2027-01-08.zip"):
        (folder / name).touch()


def character_named(campaign, name):
    return Character.objects.get(campaign=campaign, name=name)


def walk(page, server, origin, remote):
    group = server.call(a_week_after_the_first)
    _as_a_new_player(page, server, origin, group, remote(server, group.gm))
    _as_the_gm(page, origin, group)
    server.call(own_two_backups, group.gm.user)
    _as_the_owner(page, origin)


def _as_a_new_player(page, server, origin, group, gm):
    page.go(f"{origin}/join/{group.campaign.invite_token}/")
    page.type("main [name=name]", "Cleo")
    page.tap("button", "Join the table")
    page.tap("#ready-nix button")
    page.find(LIVE_TABLE)
    nix = server.call(character_named, group.campaign, "Nix")

    page.find("#last-time h2", "Session 1")
    page.tap("#last-time button", "Close")
    page.wait_until_gone("#last-time section")
    page.tap(".thumbnail")
    page.find("#dialog[open] .enlarged img")
    page.tap("#dialog button", "Close")
    page.wait_until_gone("#dialog")

    clue = dict.fromkeys(["win_text", "lose_text"], "Wet footprints")
    asked = gm.post(
        "new_call", "check", subject=group.perception.pk, difficulty=10, audience="private", **clue
    )
    assert asked.status_code == 204
    page.tap("#board button", "Roll Perception")
    page.wait_until_gone("#board button", "Roll Perception")
    page.tap("#log button", "Share with the table")
    page.find("#log .kind-shared_clue", "Wet footprints")

    assert gm.post("grant", levels=1, who=nix.pk).status_code == 204
    page.tap("#skills button", "Spend 1 skill level")
    page.tap("#dialog[open] label", "Stealth")
    page.tap("#dialog .dialog-foot .btn-primary")
    page.find("#log article", "improves Stealth")

    page.go(origin + group.gm.url("sheet", nix))
    page.tap("[aria-label='Raise Strength']")
    page.tap(".save-bar .btn-primary")
    page.find("#log article", "Strength")

    page.go(origin + group.gm.url("new_page"))
    page.type("main [name=title]", "The miller")
    page.tap(".save-bar .btn-primary")
    page.find("h1", "The miller")


def _as_the_gm(page, origin, group):
    page.go(origin + group.gms_link)
    page.tap("main button", "Sign in")
    page.wait_until_gone("h1", "Sign in as")
    page.go(origin + group.gm.url("paste_stat_blocks"))
    page.paste("main textarea", STAT_BLOCK)
    page.find("#preview", "1d4+2")
    page.tap("#preview button", "Save 1 change")
    page.find("main .row-link", "Mud Imp")

    page.go(origin + group.gm.url("table"))
    page.find("body[data-live=on] #board")
    page.tap("#more-tools")
    page.tap("#tools button", "Start a fight")
    page.type("#dialog[open] [type=search]", "wolf")
    page.tap("[aria-label='One more Wolf']")
    page.find("#danger", "for a party of 1")
    page.tap("#dialog .dialog-foot .btn-primary")
    page.find("#board", "Round 1")


def _as_the_owner(page, origin):
    page.go(f"{origin}/")
    page.tap("#backups summary", "Older backups")
    page.find("#backups details[open] a", "Download")
