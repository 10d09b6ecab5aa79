"""An evening with everything going on at once, and names as long as they may be."""

from types import SimpleNamespace

from django.test import override_settings
from django.urls import reverse

from campaigns.models import Link, User, Weapon
from campaigns.models.counters import Counter
from campaigns.models.people import new_token
from campaigns.skills.catalog import catalog_changed
from campaigns.support import links
from rolls.rules.conditions import MAX_WORDS_LENGTH
from tests.counters.sheets import give
from tests.group import Group, Person
from tests.moves import call, challenge, play, roll, start_fight
from tests.pictures.making import give_picture
from tests.prep.making import prepare_call, prepare_challenge, scene
from tests.remote_group import RemotePerson

LATIN = "Wolfeschlegelsteinhausenbergerdorffwmwmw"
CJK = "東方不敗風雲再起之天下無雙劍客傳奇物語錄" * 2
ARABIC = "عبد الرحمن بن محمد بن خلدون الحضرمي الأب"


@override_settings(ALLOWED_HOSTS=["testserver"])
def busy_evening(ruleset):
    """Return the evening's people, where the GM `starts` a tour, and the `doors` that a stranger can open."""
    group = Group(ruleset)
    _lengthen_names(group)
    _play(group)
    if ruleset == "2d8":
        _fight(group)
    newcomer = Person(group.campaign, LATIN[::-1])
    doors = [
        reverse("sign_in"),
        reverse("join", args=[group.campaign.invite_token]),
        reverse("screen", args=[group.campaign.screen_token]),
        links.issue(Link.Kind.HOST),
        links.issue(Link.Kind.SEAT, seat=group.ben.member),
        links.sign_in_path(group.gm.user),
    ]
    people = {"gm": group.gm, "ana": group.ana, "ben": group.ben, "newcomer": newcomer}
    # Besides the table, the rows that offer the most: a GM can't remove themself, nor delete what is in use.
    starts = [group.gm.url("table"), group.gm.url("member", group.ben.member)]
    unused = group.campaign.attributes.create(name=CJK, position=9)
    catalog_changed(group.campaign)
    starts.append(group.gm.url("attribute", unused))
    starts.append(group.gm.url("journal_page", _write_journal(group)))
    return SimpleNamespace(
        doors=doors, starts=starts, **{name: RemotePerson(each) for name, each in people.items()}
    )


def _write_journal(group):
    """Write more pages than a card's dialog shows at once, and return one that has a version and a card."""
    for title in (CJK, ARABIC, LATIN, LATIN, LATIN):
        group.campaign.journal_pages.create(title=title, gm_only=title == CJK, written_by=CJK)
    page = group.campaign.journal_pages.create(title=LATIN, text=LATIN * 2, written_by=LATIN, has_clash=True)
    page.versions.create(title=CJK, text=ARABIC, gm_only=True, written_by=LATIN)
    page.clippings.create(entry=group.campaign.entries.filter(kind="check", audience="everyone").first())
    return page


def _lengthen_names(group):
    campaign = group.campaign
    campaign.real_dice = campaign.screen_shows_invite = True
    campaign.screen_token = new_token()
    names = {campaign: LATIN, group.mira: LATIN, group.tam: ARABIC, group.guard: CJK}
    names |= {group.ana.member: CJK, group.ben.member: LATIN, group.attributes["Agility"]: LATIN.upper()}
    names |= {group.skills["Climb"]: LATIN, group.skills["Sneak"]: CJK, group.skills["Dagger"]: ARABIC}
    for row, name in names.items():
        row.name = name
        row.save()
    group.add_skill("Swim", "Agility", retired=True)
    group.add_character(CJK[::-1], [0, 0, 0, 0], {"Climb": 1}, player=group.ana.member)
    for character in (group.mira, group.add_character(LATIN.upper(), [0, 0, 0, 0], {})):
        Weapon.objects.create(character=character, skill=group.skills["Sword"], name=LATIN, formula="2d6+1")
    User.objects.filter(pk=group.gm.user.pk).update(is_owner=True)


def _by_hand(*faces):
    return {"hand": "on", **{f"face-{place}": face for place, face in enumerate(faces, 1)}}


def _play(group):
    gm, ana, mira, tam = group.gm, group.ana, group.mira, group.tam
    play(ana, "note", text=f"{LATIN * 2} {ARABIC}")
    play(ana, "free_roll", mira, formula="4d6kh3+d4+d10+d12+d20+d%-d3")
    roll(group, ana, mira, "Climb", target=11, reason=CJK)
    play(gm, "void", group.campaign.entries.latest("number"))
    roll(group, ana, mira, "Sneak", target=30, audience="gm")
    challenge(group, "Spot", name=LATIN, target=-9, difficulty="", goal=1)
    call(group, "Climb", target=11, reason=LATIN, audience="secret")
    texts = dict.fromkeys(["description", "stakes", "notes"], LATIN * 2)
    terms = {"target": 11, "difficulty": "", "no_repeat": "on", "order": "turns"}
    chase = challenge(group, "Climb", "Sneak", "Dagger", name=CJK, **terms, **texts)
    play(ana, "attempt", chase, mira, group.skills["Climb"], words=LATIN * 2)
    play(group.ben, "propose_skill", chase, tam, subject=group.skills["Spot"].pk)
    play(gm, "award", chase, flat=2)
    prepared = scene(group, LATIN, text=CJK, notes=LATIN * 2, on=True)
    give_picture(group, prepared)
    play(gm, "read_aloud", prepared)
    prepare_call(group, prepared, "Climb", group.guard, reason=LATIN)
    prepare_challenge(group, prepared, "Climb", name=ARABIC)
    scene(group, CJK)
    spot = group.skills["Spot"].pk
    call(group, "Sneak", mira, tam, mode="sneak", observer_skill=spot, observers=[group.guard.pk])
    asked = call(group, "Climb", mira, tam, target=11, reason=ARABIC, win_text=LATIN, lose_text=LATIN)
    play(group.ben, "answer", asked, tam)


def _fight(group):
    gm, ana, mira, tam = group.gm, group.ana, group.mira, group.tam
    roll(group, ana, mira, "Climb", target=11, **_by_hand(1, 1))
    roll(group, ana, mira, "Climb", target=11, advantage=1, hero="on", **_by_hand(8, 2, 8, 10))
    play(ana, "help", call(group, "Pick Locks", tam, mode="obstacle", target=19, reason=LATIN), mira)
    together = call(group, "Climb", mira, tam, mode="group", target=11, or_skill_1=group.skills["Spot"].pk)
    play(group.gm, "excuse", together, mira)
    call(group, None, mira, tam, mode="strength", target=5)
    play(gm, "tactics", number=1)
    play(gm, "condition", mira, "slowed")
    group.campaign.characters.update(health=12)
    start_fight(group, {group.guard: 2})
    play(ana, "declare", mira, actions=3)
    play(ana, "change_health", mira, amount=7)
    for character in group.campaign.characters.all():
        give(character, Counter(LATIN, 1, 3, "short"))
    play(gm, "add_condition", mira, characters=mira.pk, words=LATIN[:MAX_WORDS_LENGTH])
    play(ana, "cast", mira, group.add_spell(mira, CJK), victims=[tam.pk, mira.pk])
    roll(group, ana, mira, "Sword", **_by_hand(5, 6, 7))
