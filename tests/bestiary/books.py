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

_STING = """
ALTER TABLE sections ADD subtype;
INSERT INTO sections VALUES
  (4, 2, 'ability', 'Poison', 'Book of Ovens', 'Sting:', NULL),
  (5, 4, 'affliction', 'Kiln Venom', 'Book of Ovens', NULL, 'poison');
"""
_VENOM = """
CREATE TABLE affliction_details (section_id, contracted, save, frequency, effect, cure);
INSERT INTO affliction_details VALUES
  (5, 'injury', 'Fortitude DC 17, ', '1/round for 6 rounds', '1d4 Constitution damage', '1 save');
"""
# As the book was read before its afflictions were, and as it is.
BOOK_WITHOUT_VENOM = database(BOOK + _STING)
BOOK_WITH_VENOM = database(BOOK + _STING + _VENOM)

RULE_BOOK = database("""
CREATE TABLE sections (section_id, parent_id, type, name, source, description, body);
CREATE TABLE spell_details
  (section_id, school, casting_time, range, duration, saving_throw, spell_resistance);
CREATE TABLE spell_lists (section_id, level, class);
CREATE TABLE spell_effects (section_id, name, description);
INSERT INTO sections VALUES
  (1, NULL, 'spell', 'Spark', 'Book of Ovens', 'Lights an oven.', '<p>A &lt;b&gt;coal glows.</p>'),
  (2, 1, 'spell', 'Spark, Mass', 'Book of Ovens', NULL, '<p>It functions like <i>spark</i>.</p>'),
  (3, NULL, 'feat', 'Oven Focus', 'Book of Ovens', 'You know ovens.', NULL),
  (4, 3, 'section', 'Benefit', 'Book of Ovens', NULL, '<p>Bread never burns.</p>'),
  (5, NULL, 'section', 'Universal Monster Rules', 'Book of Ovens', NULL, NULL),
  (6, 5, 'ability', 'Grab', 'Book of Ovens', NULL, '<p>It holds the loaf.</p>');
INSERT INTO spell_details VALUES
  (1, 'evocation', '1 standard action', 'touch', '1 round/level', 'Reflex half', 'yes'),
  (2, 'evocation', NULL, 'close', NULL, NULL, NULL);
INSERT INTO spell_lists VALUES (1, 1, 'Wizard'), (1, 2, 'Cleric'), (2, 5, 'Wizard');
INSERT INTO spell_effects VALUES (1, 'Target', 'one oven');
""")
