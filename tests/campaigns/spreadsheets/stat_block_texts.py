"""One made-up creature, in the layouts in which GMs paste it."""

FROM_A_PDF = """Kiln Warden
Large construct, unaligned
Armor Class 16 (fired clay)
Hit Points 45 (6d10 + 12)
Speed 25 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 14 (+2) 3 (−4) 11 (+0) 1 (−5)
Saving Throws Con +5
Skills Athletics +6, Animal
Handling −1
Senses passive Perception 10
Challenge 3 (700 XP)
Banked Fire. The warden sheds dim light.
Actions
Multiattack. The warden makes two attacks: one with its
poker and one with a shard.
Poker. Melee Weapon Attack: +6 to hit, reach 10
ft., one target. Hit: 8 (1d8
+ 4) bludgeon-
ing damage plus 2 (1d4) ﬁre damage.
Shard. Ranged Weapon Attack: +1 to hit, range 20/60 ft.,
one target. Hit: 2 (1d6 −
1) slashing damage.
Open the Door (Recharge 5–6). Each creature in a 15-foot
cone must make a DC 13 Dexterity saving throw, taking 14
(4d6) ﬁre damage on a failed save, or half as much
damage on a successful one.
"""

MARKDOWN = """> ## Kiln Warden
> *Large construct, unaligned*
> ___
> - **Armour Class:** 16
> - **Hit Points:** 45 (6d10 + 12)
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |18 (+4)|8 (-1)|14 (+2)|3 (-4)|11 (+0)|1 (-5)|
>
> - **Saving Throws** Con +5
> - **Skills** [Athletics](https://example.com/a) +6, Animal&nbsp;Handling -1
> ### Actions
> ***Multiattack.*** The warden makes one Poker attack and one Shard attack.
>
> ***Poker.*** *Melee Weapon Attack:* +6 to hit. *Hit:* 8 (1d8 + 4) damage plus 2 (1d4) fire damage.
>
> **Shard** _Ranged Weapon Attack:_ +1 to hit, range 20/60 ft. _Hit:_ 2 (1d6 - 1) slashing damage.
>
> ***Open the Door (1/Day).*** DC 13 Dex save, or take 14 (4d6) fire damage (half on a success).
"""

NEWER = """Kiln Warden
Large Construct, Unaligned
AC 16 Initiative −1 (9)
HP 45 (6d10 + 12)
\tMOD\tSAVE\t\tMOD\tSAVE\t\tMOD\tSAVE
S tr 18\t+4\t+4\tD ex 8\t−1\t−1\tCon 14\t+2\t+5
I nt 3\t−4\t−4\tW is 11\t+0\t+0\tC ha 1\t−5\t−5
Skills Athletics +6, Animal Handling −1
CR 3 (XP 700; PB +2)
Actions
Multiattack. The warden makes two attacks, using Poker or
Shard in any combination.
Poker. Melee Attack Roll: +6, reach 10 ft. Hit: 8 (1d8 + 4)
Bludgeoning damage plus 2 (1d4) Fire damage.
Shard. Ranged Attack Roll: +1, range 20/60 ft. Hit: 2 (1d6 − 1) Slashing damage.
Bonus Actions
Open the Door (Recharge 6). Dexterity Saving
Throw: DC 13, each creature in a 15-foot Cone. Failure: 14 (4d6)
Fire damage. Success: Half damage.
"""
