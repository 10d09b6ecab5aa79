"""Moves at the table, made through its views."""

from campaigns.models import new_id
from rolls.calls.kinds import kind_of
from rolls.log.record import Record
from rolls.models import Call, Challenge, Entry, Round
from tests.pages import soup, words
from tests.server.events import parse

# The kinds of call that the GM makes and prepares.
CALLED_MODES = [mode for mode in Call.Mode.values if kind_of(mode).is_the_gms]


def tap(person, name, /, *args, **data):
    return person.post(name, *args, **{"key": new_id(), **data})


def play(person, name, /, *args, **data):
    """A move that must work. Returns the newest entry."""
    response = tap(person, name, *args, **data)
    assert response.status_code == 204, text(response)
    return newest()


def refused(person, name, /, *args, **data):
    """A move that must be refused, leaving the log as it was. Returns the reason."""
    before = Entry.objects.count()
    response = tap(person, name, *args, **data)
    assert (response.status_code, Entry.objects.count()) == (409, before)
    return response.content.decode()


def newest(**wanted):
    return Entry.objects.filter(**wanted).order_by("-number").first()


def fresh(row):
    row.refresh_from_db()
    return row


def result(entry):
    return Record.load(fresh(entry).record).result


def modifiers(entry):
    return {
        each.label: each.note if each.value == 0 and each.note else each.value
        for each in result(entry).modifiers
    }


def faces(entry):
    return [die.face for die in result(entry).dice]


def roll(group, person, character, skill, **data):
    subject = group.skills.get(skill) or group.attributes[skill]
    return play(person, "roll", character, subject, **data)


def call(group, skill=None, *who, mode="check", **data):
    key = new_id()
    if skill:
        data["subject"] = (group.skills.get(skill) or group.attributes[skill]).pk
    play(group.gm, "new_call", mode, key=key, who=[each.pk for each in who], **data)
    return Call.objects.get(pk=key)


def challenge(group, *skills, **data):
    key = new_id()
    data = {"name": "The chase", "difficulty": 11, "target": "", "goal": 2, "order": "any", **data}
    play(group.gm, "new_challenge", key=key, skills=[group.skills[name].pk for name in skills], **data)
    return Challenge.objects.get(pk=key)


def text(response):
    return words(soup(response))


def board(person):
    """Return the text of the person's board, with every line open."""
    shown = soup(person.get("table")).select_one("#board")
    for gist in shown.select(".gist"):
        gist.decompose()
    return words(shown)


def log(person):
    return text(person.get("log"))


def missed(person, after):
    """Return the events that a page is sent on waking, if `after` is the last entry it has."""
    events = parse(person.get("stream", after=after.pk).content)
    return [(each.name, each.data) for each in events if each.name != "ready"]


def version_in(form):
    return soup(form).select_one("[name=version]")["value"]


def start_fight(group, foes=None, **data):
    """Start a fight against `foes`, a count by NPC, or add the foes to the current fight."""
    counts = {f"count-{npc.pk}": count for npc, count in (foes or {}).items()}
    return play(group.gm, "start_fight", **counts, **data)


def this_round():
    return Round.objects.get(open=True).pk


def next_round(group):
    return play(group.gm, "next_round", round=this_round())


def end_fight(group):
    return play(group.gm, "end_fight", round=this_round())
