"""Rolls initiative, and updates the one card that lists a round's initiative rolls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from campaigns.models import Attribute, Character
from rolls.conditions.turns import follow_marker
from rolls.log.entries import append
from rolls.log.listing import Item, items_of, set_items
from rolls.log.live import nudge, topics
from rolls.log.readdressing import word_of_change
from rolls.log.record import Record
from rolls.models import Audience, Entry, Kind, Place
from rolls.order.state import fight_that_is_on, fighter_of, open_round
from rolls.order.steps import join_late
from rolls.play.batches import MOST_AT_ONCE, still_to_go
from rolls.play.conditions import keys_in_force
from rolls.play.fight import tiebreak
from rolls.play.rounds import Fighter
from rolls.play.taps import Tap, once, put_record, redraw_order, rolled_by, void_and_announce
from rolls.play.visit import Visit
from rolls.rules.inputs import Initiative
from rolls.rules.ruleset import InitiativeRules, Ruleset, provided
from rolls.rules.values import IllegalMove
from rolls.wording import figure, listed

from .places import announce, enrol

_MOST_ON_CARD = 30


@once
def declare_actions(
    tap: Tap,
    *,
    character: Character,
    actions: int,
    declared: Sequence[str] = (),
    options: dict[str, Any] | None = None,
    again: bool = False,
) -> None:
    """Set a character's number of actions and roll initiative for each, adding them to the fight if need be.

    With `again`, the roll replaces an initiative that the character has not used. A character who was taken
    out of the fight comes back with the initiative that they had.
    """
    visit = tap.visit
    if character.pk not in open_round(visit).fighters:
        place = Place(character=character, kin=character.name if character.is_npc else "")
        is_late = fight_that_is_on(visit).is_under_way
        enrol(visit, [place])
        if is_late:
            join_late(visit, [character])
        if (returning := fighter_of(visit, character)).initiative:
            announce(tap, [place])
            show_initiative(returning)
            nudge(visit.campaign.pk, topics.BOARD)
            return
    fighter = fighter_of(visit, character)
    if again and fighter.initiative and not fighter.has_acted:
        void_and_announce(replace(tap, key=None), fighter.initiative)
    elif fighter.actions:
        raise IllegalMove(f"{character.name} can't declare any more actions this round.")
    if fighter.character.is_out:
        raise IllegalMove(f"{character.name} is down.")
    if actions != fighter.place.actions:
        fighter.place.actions = actions
        fighter.place.save(update_fields=["actions"])
    _roll(tap, fighter, actions, declared, options or {})
    _after_rolling(visit, [fighter])


@once
def declare_for_the_rest(tap: Tap) -> str:
    """Roll for everyone who has no initiative yet. Return a message if some are left for another tap."""
    waiting = open_round(tap.visit).undeclared
    if not waiting:
        raise IllegalMove("Everyone has rolled initiative.")
    return _roll_for(tap, sorted(waiting, key=lambda each: not each.character.is_npc))


def declare_for_npcs(visit: Visit) -> str:
    npcs = [each for each in open_round(visit).undeclared if each.character.is_npc]
    return _roll_for(Tap(visit, None), npcs)


def _roll_for(tap: Tap, fighters: list[Fighter]) -> str:
    """Roll initiative on the server's dice. Each fighter takes as many actions as last time."""
    # Visible fighters come first, so that unseen ones never push them into a later batch.
    batch = sorted(fighters, key=lambda each: each.place.unseen)[:MOST_AT_ONCE]
    most = provided(tap.visit.ruleset.initiative).most_actions
    for fighter, its_tap in zip(batch, tap.for_each_roll(), strict=False):
        _roll(its_tap, fighter, max(min(fighter.place.actions, most), 1), (), {})
    _after_rolling(tap.visit, batch)
    return still_to_go(len(fighters) - MOST_AT_ONCE)


def _roll(
    tap: Tap, fighter: Fighter, actions: int, declared: Sequence[str], options: dict[str, Any]
) -> Entry:
    visit, character, fight = tap.visit, fighter.character, fighter.fight
    audience = Audience.GM if fighter.place.unseen else Audience.EVERYONE
    dexterity = visit.score(character, Attribute.Role.DEXTERITY)
    initiative = Initiative(actions, options, keys_in_force(character), dexterity, visit.campaign.house_rules)
    dice = tap.dice(audience, title=f"{character.name}’s initiative")
    record = Record.of(
        fight.rules.roll(initiative, dice),
        initiative=initiative,
        declared=tuple(declared),
        remarks=rolled_by(tap, character),
    )
    about = {"text": ", ".join(declared), "round": fight.round, "redraws": fight.news}
    entry = tap.entry(character, audience, kind=Kind.INITIATIVE, what="Initiative", **about)
    return append(put_record(entry, record, dice))


def _after_rolling(visit: Visit, fighters: list[Fighter]) -> None:
    seen = [each for each in fighters if not each.place.unseen]
    if seen and (news := seen[0].fight.news):
        # Each roll `redraws` this same object, so the streams get the new list after the commit.
        _list_on_card(news, visit.ruleset)
    players = [each.character.player_id for each in seen]
    redraw_order(visit.campaign.pk, players, shared=bool(seen))
    # A new roll ends the chance of a late hero point.
    nudge(visit.campaign.pk, topics.OLD_OFFERS, players)
    follow_marker(visit)
    visit.forget_round()


def show_initiative(fighter: Fighter) -> None:
    """Let the players see the initiative of someone who has come into their order."""
    initiative = fighter.initiative
    if initiative and initiative.audience != Audience.EVERYONE:
        initiative.audience, initiative.hidden_from = Audience.EVERYONE, ""
        initiative.who = fighter.character.name
        initiative.save(update_fields=["audience", "hidden_from", "who"])
        append(word_of_change(initiative))
        redraw_card(initiative, fighter.viewer.ruleset)


def redraw_card(initiative: Entry, ruleset: Ruleset) -> None:
    """Update the round's card after one of its initiative rolls was fixed, hidden or shown."""
    if initiative.is_on_round_card and (news := initiative.redraws) and _list_on_card(news, ruleset):
        append(word_of_change(news))
        nudge(news.campaign_id, topics.ROUND)


def _list_on_card(news: Entry, ruleset: Ruleset) -> bool:
    """Write the round's public initiative rolls on its card. Return whether the card changed."""
    columns = ("kind", "audience", "voided", "number", "who", "record", "character__is_npc")
    redrawing = Entry.objects.filter(redraws=news.pk).values_list(*columns, named=True)
    rolls = (each for each in redrawing if each.kind == Kind.INITIATIVE)
    public = (each for each in rolls if each.audience == Audience.EVERYONE and not each.voided)
    items = _as_items(public, provided(ruleset.initiative))
    if items == items_of(news):
        return False
    set_items(news, items, " · ")
    news.save(update_fields=["text", "listing"])
    return True


def _as_items(rolls: Iterable[Any], rules: InitiativeRules) -> list[Item]:
    """List the rolls, highest first, in words such as "Mira (9 and 3)"."""
    ranked = []
    for roll in rolls:
        record = Record.load(roll.record)
        totals = sorted(record.result.totals, reverse=True)
        rank = (totals[0], *tiebreak(rules, record, is_npc=roll.character__is_npc), -roll.number)
        ranked.append((rank, f"{roll.who} ({listed(map(figure, totals))})"))
    parts = [words for _, words in sorted(ranked, reverse=True)[:_MOST_ON_CARD]]
    if len(ranked) > _MOST_ON_CARD:
        parts.append(f"{len(ranked) - _MOST_ON_CARD} more")
    return [Item(part) for part in parts]
