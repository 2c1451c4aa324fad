"""Made-up things to import."""

from tests.bestiary.readers.made_up import BOOK, database

STAT_BLOCK = """Mire Stalker CR 2
XP 600
NE Medium monstrous humanoid
Init +3; Senses darkvision 60 ft.; Perception +7
DEFENSE
AC 15, touch 13, flat-footed 12 (+3 Dex, +2 natural)
hp 19 (3d10+3)
Fort +2, Ref +6, Will +4
OFFENSE
Speed 30 ft., swim 30 ft.
Melee 2 claws +5 (1d6+2 plus grab)
STATISTICS
Str 14, Dex 16, Con 13, Int 7, Wis 12, Cha 8
Base Atk +3; CMB +5; CMD 18
Skills Perception +7, Stealth +9, Swim +10
"""

LICENCE_BOOK = database("""
CREATE TABLE sections (section_id, name, body);
INSERT INTO sections VALUES (1, 'Open Game License', '<p>Share the ovens.</p>');
""")
CREATURE_BOOK = database(BOOK)
