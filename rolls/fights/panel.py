"""The fight on one viewer's board."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from campaigns.access import controls
from campaigns.models import Attribute, Character, Weapon
from rolls.models import Kind, Strike, Wound
from rolls.play import in_view
from rolls.play.conditions import ConditionTag, tags_of
from rolls.play.rounds import Fighter, RoundState
from rolls.play.visit import Visit
from rolls.rules.order import Action
from rolls.rules.ruleset import Switch, action_penalty, provided
from rolls.wording import counted, listed

from . import lines
from .state import Arm, arms_of, is_the_gms, pack_of, weapons_for_hit


@dataclass(frozen=True)
class Declaring:
    """The buttons with which a character rolls initiative."""

    visit: Visit
    character: Character
    usual: int = 1

    @property
    def counts(self) -> list[tuple[int, int]]:
        """The numbers of actions that get a button, each with its penalty.

        It is empty if the ruleset allows only one action.
        """
        most = provided(self.visit.ruleset.initiative).most_actions
        if most == 1:
            return []
        # The last button offers the character's usual number, if that is higher.
        counts = (1, 2, max(self.usual, 3))
        return [(count, _penalty(self.visit, self.character, count)) for count in counts if count <= most]


@dataclass(frozen=True)
class Turn:
    """What a fighter can do with their next action."""

    visit: Visit
    state: RoundState
    fighter: Fighter
    # A dialog shows every attack and foe, where the board shows only the first few.
    is_whole: bool = False
    # The id of the attack and the names of the switches that were picked on the board, for that dialog.
    picked_arm: str = ""
    ticked: Collection[str] = ()

    @property
    def character(self) -> Character:
        return self.fighter.character

    @property
    def id(self) -> str:
        """An id by which the page tells a new turn from the same turn drawn again."""
        return f"{self.state.round.pk}-{self.character.pk}-{len(self.fighter.waiting)}"

    @property
    def action(self) -> Action:
        return (self.fighter.waiting or self.fighter.actions)[0]

    @property
    def label(self) -> str:
        return self.fighter.label(self.action)

    @property
    def penalty(self) -> int:
        return _penalty(self.visit, self.character, len(self.fighter.actions))

    @property
    def conditions(self) -> list[ConditionTag]:
        return tags_of(self.character, self.visit.viewer)

    @property
    def boosts(self) -> list[Switch]:
        return self.visit.ruleset.boosts_under(self.visit.campaign.house_rules)

    @cached_property
    def _all_arms(self) -> list[Arm]:
        """The fighter's attacks, starting with the one that they have picked, or else last used."""
        if not (self.visit.ruleset.damage and self.fighter.may_attack):
            return []
        first_id = self.picked_arm or self.fighter.place.weapon_id or self.fighter.place.skill_id
        return sorted(arms_of(self.visit, self.character), key=lambda each: each.id != first_id)

    @cached_property
    def arms(self) -> list[Arm]:
        return self._all_arms if self.is_whole else self._all_arms[: in_view.ARMS]

    @cached_property
    def _all_spells(self) -> list[Weapon]:
        """The fighter's weapons and spells that force a save or heal."""
        weapons = self.visit.weapons_of(self.character.pk) if self.fighter.may_attack else []
        return [each for each in weapons if each.effect != Weapon.Effect.ATTACK]

    @property
    def spells(self) -> list[Weapon]:
        """The spells that get a button: as many as the attacks leave room for, and at least one row."""
        room = max(in_view.ARMS - len(self.arms), in_view.ARMS // 2)
        return self._all_spells if self.is_whole else self._all_spells[:room]

    @cached_property
    def _opponents(self) -> list[Character]:
        """The other side. Their order is stable, so that a button stays under the finger."""
        others = (each.character for each in self.state.fighters.values())
        return [each for each in others if each.is_npc != self.character.is_npc]

    @cached_property
    def _all_foes(self) -> list[Character]:
        return [each for each in self._opponents if not each.is_down]

    @cached_property
    def _all_fallen(self) -> list[Character]:
        return [each for each in self._opponents if each.state in ("dying", "stable")]

    @cached_property
    def foes(self) -> list[Character]:
        """The standing opponents who get a button. The one who was last attacked is always among them."""
        foes = self._all_foes
        if self.is_whole:
            return foes
        last = [each for each in foes[in_view.FOES :] if each.pk == self.fighter.place.foe_id]
        return foes[: in_view.FOES - len(last)] + last

    @cached_property
    def fallen(self) -> list[Character]:
        """The dying and stable opponents who get a button, in the room that the standing ones leave."""
        return self._all_fallen if self.is_whole else self._all_fallen[: in_view.FOES - len(self.foes)]

    @property
    def places(self) -> list[Character | None]:
        """The standing foes, with a gap for each of the fallen, so that a hero's fall moves no button."""
        shown = (each for each in self._opponents if each in self.foes or each in self.fallen)
        return [None if each.is_down else each for each in shown]

    @property
    def left_out(self) -> str:
        """Count what has no button, as in "3 more foes". It is empty if everything has one."""
        counts = {
            "more foe": len(self._all_foes + self._all_fallen) - len(self.foes + self.fallen),
            "more attack": len(self._all_arms) - len(self.arms),
            "more spell": len(self._all_spells) - len(self.spells),
        }
        return listed(counted(count, noun) for noun, count in counts.items() if count)

    @property
    def pack(self) -> int:
        return len(pack_of(self.state, self.fighter))


@dataclass(frozen=True)
class FighterPanel:
    """What the GM can do about one fighter."""

    visit: Visit
    state: RoundState
    fighter: Fighter

    @cached_property
    def turn(self) -> Turn | None:
        fighter = self.fighter
        can_act = fighter.waiting or (fighter.actions and fighter.may_attack)
        return Turn(self.visit, self.state, fighter, is_whole=True) if can_act else None

    @property
    def declaring(self) -> list[Declaring]:
        """The fighter's initiative buttons, which are offered until the fighter has acted."""
        fighter = self.fighter
        if fighter.character.is_down or fighter.has_acted:
            return []
        return [Declaring(self.visit, fighter.character, fighter.place.actions)]


@dataclass(frozen=True)
class FightPanel:
    visit: Visit
    state: RoundState
    # A player's characters.
    mine: list[Character]

    most_hits = in_view.HITS_OWED

    @cached_property
    def order(self) -> lines.OrderExcerpt:
        return lines.order_in_view(self.state)

    @property
    def whole_order(self) -> lines.OrderExcerpt:
        return lines.whole_order(self.state)

    @cached_property
    def declaring(self) -> list[Declaring]:
        """The initiative buttons of the viewer's fighters who have yet to roll."""
        waiting = (each for each in self.state.undeclared if controls(self.visit.member, each.character))
        return [Declaring(self.visit, each.character, each.place.actions) for each in waiting]

    @property
    def awaited(self) -> list[Character]:
        return [each.character for each in self.state.undeclared]

    @cached_property
    def bystanders(self) -> list[Declaring]:
        """A player's characters who may still join, or who are away and have no initiative."""
        taking_part = {
            pk for pk, each in self.state.fighters.items() if each.actions or not each.character.is_away
        }
        outside = (each for each in self.mine if each.pk not in taking_part and not each.is_down)
        return [Declaring(self.visit, each) for each in outside]

    @cached_property
    def turn(self) -> Turn | None:
        """The turn that the viewer can take now.

        If several of their fighters act at once, it is the first one's.
        """
        member = self.visit.member
        acting = (each for each in self.state.acting if controls(member, each.character))
        own = next((each for each in acting if each.character.player_id in (None, member.pk)), None)
        return Turn(self.visit, self.state, own) if own else None

    @cached_property
    def acting(self) -> list[Turn]:
        """For the GM, the turn of everyone at the marker."""
        acting = self.state.acting if self.visit.member.is_gm else []
        return [Turn(self.visit, self.state, each) for each in acting]

    @property
    def players_acting(self) -> list[Turn]:
        """For a GM with nothing to roll, the first few players whose turn it is."""
        return [] if self.turn else self.acting[: in_view.ACTING]

    @property
    def acting_left_out(self) -> int:
        """For the GM, how many fighters at the marker have no turn on the board."""
        return len(self.acting) - (1 if self.turn else len(self.players_acting))

    @property
    def later(self) -> list[int]:
        """The initiatives on which a player is still to act."""
        fighters = filter(None, (self.state.fighters.get(each.pk) for each in self.mine))
        able = (each for each in fighters if not each.will_be_skipped)
        initiatives = {action.initiative for each in able for action in each.waiting}
        return sorted(initiatives, reverse=True)

    @property
    def is_in(self) -> bool:
        return any(each.pk in self.state.fighters for each in self.mine)

    @property
    def asks(self) -> bool:
        return not self.visit.member.is_gm and bool(self.declaring or self.turn)

    @cached_property
    def hits_owed(self) -> list[Strike]:
        """For the GM, the hits on a named foe whose damage a player has yet to roll."""
        visit = self.visit
        strikes = visit.table_data.strikes if visit.member.is_gm else []
        hits = (each for each in strikes if each.foe and each.entry.kind == Kind.CHECK)
        return [each for each in hits if not is_the_gms(visit, each) and weapons_for_hit(visit, each)]

    @property
    def is_decided(self) -> bool:
        """Whether one side is all down, so that ending the fight is unlikely to be a slip."""
        cast = [each.character for each in self.state.fighters.values()]
        sides_standing = {each.is_npc for each in cast if not each.is_down}
        return len(sides_standing) < 2 and any(each.is_down for each in cast)

    @cached_property
    def wound_to_judge(self) -> Wound | None:
        """The round's last wound to a character with no health on their sheet.

        The GM decides if it fells them.
        """
        cast = (each.character for each in self.state.fighters.values())
        unmeasured = [each for each in cast if not (each.health or each.is_down)]
        if not (unmeasured and self.visit.fight and self.visit.fight.news):
            return None
        wounds = Wound.objects.filter(
            character__in=unmeasured,
            sort="damage",
            amount__gt=0,
            entry__voided=False,
            entry__number__gt=self.visit.fight.news.number,
        )
        return wounds.select_related("character").order_by("-entry__number").first()

    @property
    def may_take_back(self) -> bool:
        fight = self.visit.fight
        return fight is not None and fight.round.number > 1 and fight.is_untouched


def _penalty(visit: Visit, character: Character, actions: int) -> int:
    if actions == 1:
        return 0
    dexterity = visit.score(character, Attribute.Role.DEXTERITY)
    return action_penalty(visit.ruleset, visit.campaign.house_rules, dexterity, actions)
