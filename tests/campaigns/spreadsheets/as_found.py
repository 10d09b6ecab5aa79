"""Made-up spreadsheets in the shapes that GMs keep."""

NAME_AND_ATTRIBUTE = (
    "id\tName\tAttribute\n1\tSailing\tStrength\n2\tKnots\tDexterity\n3\tOmens\tIntelligence\n"
)
KEY_ABILITY = (
    "Skill,Monk,Bard,Untrained,Key Ability\nSwim,C,C,Yes,Str\nCiphers, ,C,No,Int\nDarts, , ,Yes,Dex\n"
)
GERMAN = "Talent;Eigenschaft\nSegeln;Stärke\nRätsel;Klugheit\n"
MONSTERS = """id,name,size,hp,ac,str,dex,int,Spot
toad,Bog Toad,Small,9,13,7,15,10,NO
crone,Reed Crone,Medium,41,15,16,12,13,YES
"""
FRENCH = '''titre;for;dex;pv;notes;
"Ours brun";"13";"15";"11";"Dort l'hiver,
et le jour";
"Ombre";"-";"16";"30";"Dit ""non""";
'''
PLAYERS = "Players,Health\nIvo,31\nSunna,27\n"
NO_HEADER = "Newt,2\nMoth,4\n"


def bestiary(rows):
    lines = (
        f"Beast {n},{'undead' if n % 1000 == 0 else 'animal'},{n % 90 + 1},12,1/2\n" for n in range(rows)
    )
    return "Name,Type,HP,AC,CR\n" + "".join(lines)
