"""A campaign with a past: one evening is played through the services, and copied week after week."""

import random
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet

from campaigns.models import Character, Member, User, new_id
from campaigns.support.links import sign_in_path
from rolls.calls.answers import answer_call
from rolls.calls.loading import call_state
from rolls.calls.services import make_call
from rolls.challenges.moves import attempt
from rolls.challenges.services import close_challenge, save_challenge
from rolls.challenges.state import challenge_state
from rolls.checks.services import roll_check
from rolls.fights.initiative import declare_actions
from rolls.fights.services import bring_in, end_fight
from rolls.fixes.services import void
from rolls.free_rolls.services import roll_freely
from rolls.models import ROLL_KINDS, Approach, Audience, Call, Challenge, Entry, Part, PlaySession, Round
from rolls.notes.services import write_note
from rolls.play.setups import AllowedSkill, CallSetup, ChallengeSetup, FightSetup, Target, Who
from rolls.play.taps import Tap
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Visit
from rolls.screen.services import replace_link
from rolls.sessions.services import end_session

from ..cast import Table
from .effects import equip, scar
from .keepsakes import illustrate, write_journal
from .prep import prepare
from .tables import open_skills, seat_table

ROLLS_AN_EVENING = 200
WEEK = timedelta(days=7)
REASONS = ("", "", "Up the harbour wall", "", "Before the lantern comes round", "Through the flooded cellar")


class Evening:
    def __init__(self, campaign_id: str) -> None:
        self.gm = Member.objects.select_related("campaign").get(campaign_id=campaign_id, is_gm=True)
        self.campaign = self.gm.campaign
        self.cast = list(self.campaign.characters.select_related("player__campaign"))
        self.party = [each for each in self.cast if not each.is_npc]
        self.luck = random.Random(0)

    def play(self) -> None:
        write_note(self.tap(), text="The party reaches the drowned town.", audience=Audience.EVERYONE)
        self.fight()
        challenge = self.challenge(attempts=8)
        close_challenge(visit=Visit(self.gm), challenge=challenge)
        for turn in range(12):
            self.answer(self.call(secret=turn % 4 == 0, hidden_target=turn % 4 == 1))
        void(self.tap(), entry_id=self.own_check().pk)
        for _ in range(ROLLS_AN_EVENING - self.campaign.entries.filter(kind__in=ROLL_KINDS).count()):
            self.own_check()
        end_session(by=self.gm, session=self.campaign.play_sessions.get(), name="")

    def tap(self, character: Character | None = None) -> Tap:
        return Tap(Visit((character and character.player) or self.gm), new_id())

    def own_check(self) -> Entry:
        character = self.luck.choice(self.luck.choices([self.party, self.cast], [5, 1])[0])
        tap = self.tap(character)
        seen_by = self.luck.choices([Audience.EVERYONE, Audience.PRIVATE], [9, 1])[0]
        terms = Terms(
            self.luck.choice(tap.visit.trained_skills(character)),
            self.luck.choice([9, 11, 11, 13]),
            audience=Audience.GM if character.is_npc else seen_by,
            reason=self.luck.choice(REASONS),
        )
        roll_check(tap, character=character, terms=terms, choices=Choices())
        return self.campaign.entries.get(key=tap.key)

    def call(self, *, secret: bool = False, hidden_target: bool = False) -> Call:
        tap = self.tap()
        setup = CallSetup(
            subject=self.luck.choice(open_skills(self.campaign)).pk,
            target=11,
            hidden_target=hidden_target,
            audience="secret" if secret else "everyone",
            who=Who(characters=tuple(each.pk for each in self.party)),
        )
        make_call(tap, setup=setup)
        return self.campaign.calls.get(pk=tap.key)

    def answer(self, call: Call) -> None:
        for character in self.party if call.pending else []:
            answer_call(
                self.tap(character), state=call_state(call.pk), character=character, choices=Choices()
            )

    def challenge(self, *, attempts: int) -> Challenge:
        """Start a challenge that goes on: its goal is far, and failures don't end it."""
        skills = open_skills(self.campaign)[:4]
        allowed = tuple(AllowedSkill(skill=skill.pk) for skill in skills)
        setup = ChallengeSetup(name="Over the rooftops", goal=100, skills=allowed, target=Target(number=15))
        save_challenge(visit=Visit(self.gm), setup=setup, challenge_id=(challenge_id := new_id()))
        challenge = Challenge.objects.get(pk=challenge_id)
        for _ in range(attempts):
            character, skill = self.luck.choice(self.party), self.luck.choice(skills)
            attempt(
                self.tap(character),
                state=challenge_state(challenge.pk),
                skill_id=skill.pk,
                character=character,
                choices=Choices(),
            )
        return challenge

    def fight(self) -> None:
        bring_in(Tap(Visit(self.gm), None), setup=FightSetup(party=tuple(each.pk for each in self.party)))
        for character in self.party:
            declare_actions(self.tap(character), character=character, actions=1)
            roll_freely(
                self.tap(character), character=character, formula="2d6+1", reason="", audience="everyone"
            )
        end_fight(visit=Visit(self.gm), after=self.campaign.rounds.get().pk)


def campaign_with(
    rolls: int,
    characters: int = 0,
    skills: int = 0,
    attempts: int = 0,
    prep: int = 0,
    pages: int = 0,
    pictures: int = 0,
) -> Table:
    """Make a campaign with a past. With `attempts`, a challenge has had that many, a call waits, and the
    first player has spells and old wounds.

    The GM has written `prep` times as much as is usual. The journal has `pages`, and the scenes have
    `pictures`.
    """
    with transaction.atomic():
        table = seat_table(6, characters=characters, skills=skills)
        evening = Evening(table.id)
        evening.play()
        _repeat(table.id, rolls // ROLLS_AN_EVENING)
    if connection.vendor == "postgresql":
        # As autovacuum would have, over the years. Nothing ever analyses a SQLite database.
        connection.cursor().execute("VACUUM ANALYZE")
    if prep:
        with transaction.atomic():
            table.ids.update(prepare(evening.gm, prep))
    with transaction.atomic():
        write_journal(evening.campaign, pages)
        if pictures:
            table.ids.update(pictures=urlencode(illustrate(evening.campaign, pictures)))
    if attempts:
        with transaction.atomic():
            table.ids.update(challenge_id=evening.challenge(attempts=attempts).pk, call_id=evening.call().pk)
            table.ids.update(_samples(evening, table.ids["character_id"]))
            veteran = Character.objects.get(pk=table.ids["character_id"])
            table.ids.update(equip(veteran))
            scar(veteran)
    public = evening.campaign.entries.filter(audience=Audience.EVERYONE).order_by("-number")
    recent = list(public.values_list("pk", flat=True)[:31])
    old = public.filter(number__lt=ROLLS_AN_EVENING, kind="check")[0]
    table.ids.update(
        newest=recent[0], thirty_ago=recent[30], entry_id=old.pk, session_id=old.session_id or ""
    )
    return table


def _samples(evening: Evening, character_id: str) -> dict[str, str]:
    """Return something of every kind that an address can name."""
    campaign, character = evening.campaign, Character.objects.get(pk=character_id)
    replace_link(campaign=campaign, old_token="")
    campaign.refresh_from_db()
    User.objects.filter(pk=evening.gm.user_id).update(is_owner=True)
    skill, weapon = open_skills(campaign)[0], character.weapons.get()
    assert character.player and character.player.user
    return {
        "campaign_id": campaign.pk,
        "member_id": character.player_id or "",
        "weapon_id": weapon.pk,
        "attack_skill_id": weapon.skill_id or "",
        "subject_id": skill.pk,
        "attribute_id": skill.primary_id,
        "skills": ",".join(each.pk for each in open_skills(campaign)[:4]),
        "screen_token": campaign.screen_token,
        "join_token": campaign.invite_token,
        "ask_for_seat_token": campaign.invite_token,
        "link_token": sign_in_path(character.player.user).split("/")[2],
    }


def _repeat(campaign_id: str, weeks: int) -> None:
    """Move the evening into the past, and copy it to each week since, with new ids and numbers."""
    owned = (
        model.objects.filter(campaign=campaign_id) for model in (PlaySession, Round, Challenge, Call, Entry)
    )
    tables: list[QuerySet[Any]] = [
        *owned,
        Approach.objects.filter(challenge__campaign=campaign_id),
        Part.objects.filter(call__campaign=campaign_id),
    ]
    for rows in tables:
        rows.update(created=F("created") - weeks * WEEK)
    evening = {rows.model: _raw_rows(rows) for rows in tables}
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -500000")
        for week in range(1, weeks):
            renamed = {row["id"]: new_id() for rows in evening.values() for row in rows}
            for model, rows in evening.items():
                _insert(cursor, model, [_copy(row, week, len(rows), renamed) for row in rows])


def _raw_rows(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    with connection.cursor() as cursor:
        cursor.execute(*rows.defer(None).order_by().query.sql_with_params())
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor]


def _copy(row: dict[str, Any], week: int, count: int, renamed: dict[str, str]) -> list[Any]:
    copy = {column: renamed.get(value, value) for column, value in row.items()}
    created: datetime = row["created"]
    copy["created"] = created + week * WEEK
    if "number" in row:
        copy["number"] += week * count
    if row.get("key"):
        copy["key"] = new_id()
    return list(copy.values())


def _insert(cursor: Any, model: type[Model], rows: list[list[Any]]) -> None:
    """Insert raw rows, since `bulk_create` would take a minute over 100,000 entries."""
    quote = connection.ops.quote_name
    columns = [quote(field.column or "") for field in model._meta.concrete_fields]
    blanks = ", ".join(["%s"] * len(columns))
    cursor.executemany(f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({blanks})", rows)
