"""Long runs of random moves, legal or not, after each of which the books must balance."""

from collections import Counter
from random import Random

import pytest

from campaigns.models import Weapon, new_id
from rolls.applying.state import wounds_of
from rolls.challenges.state import challenge_states
from rolls.fights.reopening import last_round_to_reopen
from rolls.health.stored import health_after, health_of, standing_wounds
from rolls.log.listing import recipients_of
from rolls.models import ROLL_KINDS, Challenge, Wound
from rolls.play.conditions import held
from rolls.play.visit import Visit
from rolls.rules.dice import RandomDice
from tests.counters.sheets import SLOTS, give
from tests.moves import play
from tests.secrets.probing import body, rows
from tests.secrets.world import World
from tests.transfer.helpers import exported, rows_of, send_campaign

MOVES = 250
PAGES = ("table", "stream", "history", "history_csv", "statistics", "party", "sessions")
GRANTS = ("hero_points", "refill", "duplicate_character", "start_fight")


class Table(World):
    usual_moves = frozenset({"roll", "answer", "attempt", "correct", "void"})

    def __init__(self, ruleset, random):
        super().__init__(ruleset)
        self.random = random

    def any(self, rows, recent=None):
        """One of the rows, or an id that is gone."""
        found = list(rows.order_by("-created").values_list("pk", flat=True)[:recent])
        return self.random.choice(found) if found else new_id()

    def maybe(self, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < 0.3}

    def move(self, late):
        """Who makes it, its URL's name and arguments, and its form. Deletions come `late`."""
        c, pick, maybe = self.campaign, self.random.choice, self.maybe
        who, skill, other = self.any(c.characters), self.any(c.skills), self.any(c.skills)
        call, challenge = (
            self.any(c.calls.filter(**maybe(pending=False) or {"pending": True}), 2),
            self.any(c.challenges, 2),
        )
        if asked := c.characters.filter(pk__in=c.calls.filter(pk=call).values("parts__character")):
            who = pick([who, self.any(asked)])
        player = next((p for p in (self.ana, self.ben) if p.member.characters.filter(pk=who)), self.gm)
        by, gm = pick([player, player, self.gm]), self.gm
        entry = self.any(c.entries.filter(kind__in=ROLL_KINDS), 4)
        latest = self.any(c.entries.filter(kind__in=ROLL_KINDS, character=who), 1)
        approach = c.skills.filter(pk__in=c.challenges.filter(pk=challenge).values("approaches__skill"))
        proposed = c.skills.filter(pk__in=c.entries.filter(kind="move").values("skill"))
        target = {"target": self.random.randint(3, 18)}
        choices = maybe(hero="on", tries=3)
        terms = target | maybe(audience=pick(["private", "gm"]), hidden_target="on", advantage=1, flat=-3)
        called = terms | {"subject": skill, "observer_skill": other} | maybe(challenge=challenge)
        called |= {"who": ["all"], "observers": self.any(c.characters.filter(is_npc=True))} | maybe(who=who)
        setup = target | {"name": "Run", "skills": [skill, other], "goal": pick([1, 3]), "max_failures": 2}
        called |= maybe(or_skill_1=other, with_attribute=self.attributes["Strength"].pk)
        setup |= maybe(mode="levels", no_repeat="on", setbacks="on", hidden_target="on", order="any")
        mode = pick(["check", "group", "contest", "sneak", "obstacle", "strength", "split"])
        now = {"round": c.rounds.filter(open=True).values_list("pk", flat=True)}
        weighted = [
            (6, by, "roll", [who, skill], terms | choices),
            (7, gm, "new_call", [mode], called),
            (10, by, "answer", [call, who], choices),
            (3, by, pick(["help", "roll_strength"]), [call, who], maybe(stop="on")),
            (2, by, "answer", [call, who, other], choices),
            (2, gm, "excuse", [call, who], maybe(undo="on")),
            (1, by, "lead", [call], {}),
            (4, gm, pick(["roll_rest", "reveal_call"]), [call], {}),
            (2, gm, pick(["reset_obstacle", "cancel_call", "repeat_call"]), [call], {}),
            (3, gm, "new_challenge", [], setup),
            (2, gm, pick(["edit_challenge", "close_challenge"]), [challenge], setup),
            (10, by, "attempt", [challenge, who, self.any(approach)], choices),
            (
                4,
                by,
                pick(["help_challenge", "pass_turn", "propose_skill"]),
                [challenge, who],
                {"subject": skill},
            ),
            (2, gm, pick(["allow_skill", "decline_skill"]), [challenge, self.any(proposed)], target),
            (2, gm, "award", [challenge], maybe(progress=1, failures=-1, flat=2)),
            (1, gm, pick(["next_turn", "win_challenge", "lose_challenge"]), [challenge], {"turn": 1}),
            (2, by, "take_back", [self.any(c.entries.filter(move__isnull=False), 3)], {}),
            (5, by, "late_hero", [latest], {}),
            (5, gm, "correct", [entry], terms),
            (5, gm, pick(["void", "void", "reveal"]), [entry], {}),
            (3, gm, "hero_points", [who], maybe(take="on")),
            (1, gm, "refill", [], {"number": 2}),
            (4, by, "away", [who], pick([{}, {"here": "on"}])),
            (2, gm, "start_fight", [], {f"count-{self.guard.pk}": pick([1, 2])} | maybe(unseen="on")),
            (1.5, gm, pick(["next_round", "next_round", "take_back_round", "end_fight"]), [], now),
            (3, by, "declare", [who], maybe(actions=2)),
            (2, by, "damage", [who, self.any(Weapon.objects.filter(character=who)), latest], {}),
            (2, gm, "condition", [who, pick(["aiming", "exhausted", "surprised"])], maybe(off="on")),
            (1.5, gm, pick(["retire_character", "duplicate_character"]), [who], {}),
            (5, gm, "restore_character", [self.any(c.characters.filter(retired=True))], {}),
            (1, gm, "retire_skill", [skill], {}),
            (2, gm, "restore_skill", [self.any(c.skills.filter(retired=True))], {}),
            (
                1.5,
                gm,
                "sheet",
                [who],
                {"name": new_id(), "player_id": self.any(c.members.exclude(user=None))},
            ),
            (3 * late, gm, "delete_character", [who], {}),
            (3 * late, gm, "delete_skill", [skill], {}),
        ]
        return self.one_of(weighted)

    def one_of(self, weighted):
        return self.random.choices(weighted, [each[0] for each in weighted])[0][1:]

    def points_ever_held(self):
        spent = Counter(self.campaign.entries.filter(hero_spent=True, voided=False).values_list("character"))
        return {
            pk: left + spent[pk,] for pk, left in self.campaign.characters.values_list("pk", "hero_points")
        }

    def check_log_and_challenges(self):
        numbers = sorted(self.campaign.entries.values_list("number", flat=True))
        assert numbers == list(range(1, len(numbers) + 1))
        played = self.campaign.challenges.exclude(state=Challenge.State.CLOSED)
        for state in challenge_states(played):
            assert state.challenge.state == state.standing.state

    def check_health(self):
        for character in self.campaign.characters.all():
            assert health_of(character) == health_after(standing_wounds(character.pk), character.health)
        # The saves against a void spell stay in the log, though nothing lands.
        assert not self.campaign.entries.filter(voided=False, hit__voided=True).exclude(kind="check").exists()

    def check_recipients(self):
        """A roll's card lists what the roll did to health."""
        rolls = self.campaign.entries.filter(kind__in=("damage", "free"), voided=False, listing__isnull=False)
        cast = set(self.campaign.characters.values_list("pk", flat=True))
        for roll in rolls.order_by("-number")[:3]:
            lines = (each for each in recipients_of(roll) if each.sort and each.character_id in cast)
            landed = {pk: (each.sort, each.share) for pk, each in wounds_of(roll).items()}
            assert {each.character_id: (each.sort, each.share) for each in lines} == landed

    def check_round_trip(self):
        imported = send_campaign(self.gm, exported(self.campaign))
        assert imported.campaign, imported.text
        assert rows_of(imported.campaign) == rows_of(self.campaign)

    def check_pages(self, names):
        assert self.outsider.client.get(f"/screen/{self.campaign.screen_token}/").status_code == 200
        for person in (self.gm, self.ana, self.ben):
            for name in names:
                response = person.get(*name) if isinstance(name, tuple) else person.get(name)
                assert (response.status_code, bool(body(response))) == (200, True), name


class Battlefield(Table):
    """A table at which nearly every move is one of a fight."""

    usual_moves = frozenset(
        {"attack", "damage", "change_health", "finish_action", "next_round", "void"}
        | {"cast", "answer", "apply_roll", "add_condition", "step_counter"}
    )

    def __init__(self, ruleset, random):
        super().__init__(ruleset, random)
        self.campaign.characters.update(health=7, defence=6, armour=1)
        for character in (self.tam, self.guard):
            character.refresh_from_db()
            character.levels[self.skills["Sword"].pk] = 3
            character.save()
            Weapon.objects.create(character=character, name="Pike", skill=self.skills["Sword"])
            self.add_spell(character, "Fire")
        for character in (self.mira, self.tam, self.guard):
            self.add_spell(character, "Mend", "1d4", effect="heal")
            give(character, SLOTS)
        if ruleset == "d20":
            self.campaign.house_rules = {"dying": True, "advantage": True, "criticals": "degrees"}
            self.campaign.save(update_fields=["house_rules"])
        # Outside a fight, a spell needs no victim.
        play(self.ana, "cast", self.mira, self.spell)

    def move(self, late):
        c, gm, pick, maybe = self.campaign, self.gm, self.random.choice, self.maybe
        foes = {f"count-{self.guard.pk}": pick([1, 2])} | maybe(unseen="on", actions=2)
        state = Visit(gm.member).round
        if state is None and (last_round := last_round_to_reopen(Visit(gm.member))) and pick([0, 1]):
            return gm, "reopen_fight", [], {"round": last_round}
        if state is None or not state.fighters:
            return gm, "start_fight", [], foes
        fighters = list(state.fighters.values())
        fighter, foe = pick([*state.acting * 4, *fighters]), pick(fighters).character.pk
        who, by = fighter.character.pk, self.controller(fighter.character)
        now = {"round": state.round.pk}
        action = now | {"at": pick([each.initiative for each in fighter.actions] or [0])}
        aim = {"foe": foe} | maybe(together="on", audience=pick(["private", "gm"]))
        roll = self.any(c.entries.filter(kind__in=ROLL_KINDS), 5)
        secret_damage = self.any(c.entries.filter(kind="damage").exclude(audience="everyone"), 2)
        dying, neighbours = c.characters.filter(mark="dying").order_by("created"), fighter.neighbours.items()
        weighted = [
            (2, gm, "start_fight", [], foes | maybe(party=[self.mira.pk, self.tam.pk])),
            (12 * bool(state.undeclared), gm, "declare_rest", [], {}),
            (3, by, "declare", [self.any(c.characters)], maybe(actions=2, again="on")),
            (16, by, "attack", [who], aim),
            *self.moves_for_a_hit(),
            *self.moves_for_spells(fighter.character, [each.character for each in fighters]),
            *self.moves_for_conditions_and_counters(fighter.character, foe),
            (3, gm, "apply_damage", [secret_damage], {}),
            (3, by, "change_health", [who], {"amount": 4} | maybe(heal="on", temporary="on")),
            (2, gm, "mark_down", [who], maybe(up="on", dead="on")),
            *(
                (8, self.controller(each), "death_save", [each], {"saves_seen": each.death_saves})
                for each in dying
            ),
            *((2, gm, "move_fighter", [who], now | {side: each.pk}) for side, each in neighbours),
            (2, gm, "take_back_health", [self.any(c.entries.filter(kind="health"), 2)], {}),
            (2, gm, "put_back_health", [self.any(c.entries.filter(kind="health", voided=True), 2)], {}),
            (5, by, "finish_action", [who], action | maybe(skip="on")),
            (2, gm, "move_marker", [], action),
            (4, by, "away", [who], pick([{}, {"here": "on"}])),
            (3, gm, "set_unseen", [foe], maybe(unseen="on")),
            (1.5, gm, "take_out", [foe], {}),
            (4, gm, "next_round", [], now),
            (2, gm, "take_back_round", [], now),
            (1.5, gm, "end_fight", [], now),
            (2, by, "late_hero", [roll], {}),
            (12, gm, pick(["void", "correct", "hide", "reveal"]), [roll], maybe(target=30, flat=4)),
            (1, gm, "condition", [who, pick(["aiming", "dodges"])], {}),
            (1, gm, "sheet", [foe], {"name": new_id(), "health": pick([0, 3, 9])}),
            (0.5, gm, "retire_character", [foe], {}),
            (1, gm, "restore_character", [self.any(c.characters.filter(retired=True))], {}),
            (late, gm, "delete_character", [foe], {}),
        ]
        return self.one_of(weighted)

    def moves_for_a_hit(self):
        owed = self.campaign.strikes.filter(owed=True, entry__character__isnull=False).order_by("-created")
        for strike in owed[:1]:
            hit, by = strike.entry, self.controller(strike.entry.character)
            yield (
                14,
                by,
                "damage",
                [hit.character, self.any(hit.character.weapons.filter(effect="attack")), hit],
                {},
            )
            yield 2, by, "decline_damage", [hit], {}
            yield 3, self.gm, "all_damage", [], {"hits": " ".join(each.entry_id for each in owed)}

    def moves_for_spells(self, caster, fighters):
        """Casts, the saves against them, and rolls that are applied by hand."""
        c, gm, pick, maybe = self.campaign, self.gm, self.random.choice, self.maybe
        by, some = self.controller(caster), [pick(fighters).pk for _ in range(3)]
        spell = self.any(caster.weapons.exclude(effect="attack"))
        secrecy = maybe(audience=pick(["private", "gm"]))
        yield 12, by, "cast", [caster, spell], {"victims": some, "friend": some[0]} | secrecy
        for call in c.calls.filter(mode="save", pending=True).order_by("-created")[:1]:
            victim = pick(list(c.characters.filter(is_npc=False).order_by("created")))
            yield 10, self.controller(victim), "answer", [call, victim], {}
            yield 2, gm, pick(["roll_rest", "cancel_call"]), [call], {}
        yield 2, by, "free_roll", [caster], {"formula": "1d6"} | secrecy
        roll = self.any(c.entries.filter(kind__in=("damage", "free")), 2)
        sort = pick(["damage", "damage", "healing", "temporary"])
        yield 6, pick([by, gm]), "apply_roll", [roll], {"sort": sort, "to": some[:2]}
        wounds = Wound.objects.filter(entry__campaign=c, entry__kind__in=("damage", "free"))
        for wound in wounds.order_by("-created")[:2]:
            share = {"share": pick(["none", "half", "double"])} | maybe(take_off="on")
            yield 2, pick([by, gm, gm]), "change_share", [wound.entry_id, wound.character_id], share

    def moves_for_conditions_and_counters(self, character, other_id):
        gm, pick, maybe = self.gm, self.random.choice, self.maybe
        name = pick(["Blessed", "stunned" if self.campaign.ruleset == "d20" else "slowed"])
        terms = {"words": name, "characters": [character.pk, other_id], "lasts": pick(["", 1, 2])}
        terms["applies_to"] = ["attacks", "saves", "damage"]
        yield 5, gm, "add_condition", [character], terms | maybe(modifier="+1d4", secret="on")
        for each in held(character)[:1]:
            secrecy = {"secret": "on"} if each.secret else {}
            yield 2, gm, "clear_condition", [character], {"name": each.name} | secrecy
        yield 3, self.controller(character), "step_counter", [character, SLOTS.key], maybe(take="on")
        yield 2, gm, "rest", [], maybe(short="on")

    def controller(self, character):
        player = {each.member.pk: each for each in (self.ana, self.ben)}.get(character.player_id, self.gm)
        return self.random.choice([player, player, self.gm])


def seeded(kind, ruleset, seed, monkeypatch):
    """Set a table of that kind, whose moves and dice follow from the seed."""
    random = Random(seed)
    monkeypatch.setattr(RandomDice, "roll", lambda _, sides: tuple(random.randint(1, n) for n in sides))
    return kind(ruleset, random)


@pytest.mark.parametrize(
    ("kind", "ruleset", "seed"),
    [
        (Table, "2d8", 1),
        (Table, "2d8", 2),
        (Table, "d20", 3),
        (Battlefield, "2d8", 1),
        (Battlefield, "d20", 4),
    ],
)
def test_the_books_balance_after_every_move(db, monkeypatch, kind, ruleset, seed):
    table, worked = seeded(kind, ruleset, seed, monkeypatch), Counter()
    points = table.points_ever_held()
    for step in range(MOVES):
        person, name, args, data = table.move(late=step > MOVES * 0.8)
        before = rows()
        response = person.post(name, *args, key=new_id(), **data)
        if response.status_code in (204, 302):
            worked[name] += 1
            earlier_points, points = points, table.points_ever_held()
            assert name in GRANTS or points.items() <= earlier_points.items(), name
            table.check_log_and_challenges()
            table.check_health()
            table.check_recipients()
        else:
            assert response.status_code in (403, 404, 409, 422)
            assert rows() == before, name
        if step % 10 == 0 or name.startswith(("delete", "retire")):
            table.check_pages(["table"])
    table.check_pages([*PAGES, ("recap", table.entry.session_id)])
    assert worked.keys() >= table.usual_moves
    assert worked.total() > MOVES / 4
    table.check_round_trip()
