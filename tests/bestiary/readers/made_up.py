"""Made-up creatures, in the shapes that other programs write."""

import io
import json
import sqlite3
import zipfile
from xml.sax.saxutils import escape

BOG_LURKER = """\
Bog Lurker CR 5
XP 1,600
Peat giant barbarian 2
CE Large monstrous humanoid (aquatic)
Init -1; Senses darkvision 60 ft., scent; Perception +8
DEFENSE
AC 17, touch 8, flat-footed 16 (-1 Dex, +9 natural, -1 size)
hp 57 (6d10+24); regeneration 3 (acid or fire)
Fort +9, Ref +4, Will -2; +2 vs. fear
Defensive Abilities ferocity, uncanny dodge; DR 5/silver; Immune poison; Resist cold 10; SR 16
Weaknesses vulnerable to fire
OFFENSE
Speed 20 ft., swim 40 ft.
Melee +1 club +11/+6 (1d8+6/19-20), 2 claws +9 (1d6+2 plus grab)
Ranged mud +4 touch (1d4-1)
Space 10 ft.; Reach 15 ft.
Special Attacks swallow whole (1d6 acid, AC 14, hp 5)
TACTICS
Before Combat It hides under the peat.
Base Statistics Out of the mire, its statistics are Init +3; AC 12, touch 9; hp 45; Str 17, Con 14.
STATISTICS
Str 21, Dex 8, Con 18, Int 6, Wis 9, Cha 5
Base Atk +6; CMB +12 (+16 grapple); CMD 21
Feats Combat Reflexes, Quicken Spell-Like Ability (fog)
Skills Perception +8, Stealth -3 (+5 in bogs); Racial Modifiers +8 Stealth in bogs
Languages Giant
"""

WISP = """\
Tallow Wisp
CR 1/3
XP 135
N Tiny construct
Init +6; Senses Perception +0
DEFENSE
AC 14, touch 14, flat-footed 12
hp 5 (1d10); fast healing 1
Fort +0, Ref +2, Will +0
OFFENSE
Spd fly 30 ft. (perfect)
Space 2-1/2 ft.; Reach 0 ft.
STATISTICS
Str 3, Dex 15, Con -, Int -, Wis 10, Cha 1
"""

SCYTHE = """\
REED SCYTHE CR 4
XP 1,200
Type mechanical; Perception DC 22; Disable Device DC 20
EFFECTS
Trigger location; Reset automatic; Bypass hidden switch
Effect Atk +20 melee (2d4+6/19–20/×4)
"""

HAUNT = """\
Cold Hearth CR 3
XP 800
NE persistent haunt (10-ft. radius)
Caster Level 3rd
Notice Perception DC 18 (to feel a draught)
hp 13; Weakness slow; Trigger proximity; Reset 1 day
Effect Frost deals 3d6 points of cold damage (DC 14 Fortitude half).
Destruction Light a fire in it.
"""

PARTY_CSV = """\
Character,Player,Level,Init,Dex,HP,AC,Flat-footed,Size
Maëlle,,5,+7,17,38,19,15,Medium
"Tock, the Elder",,4,-1,8,31,11,11,Small
"""

HERO_LAB = """\
<?xml version="1.0" encoding="UTF-8"?>
<document signature="Hero Lab Export"><public>
<character name="Wren Ashby">
  <race name="halfling"/><classes level="6" summary="rogue 6"/>
  <size name="Small"><space value="5"/><reach value="5"/></size>
  <challengerating text="CR 5" value="5"/>
  <health hitdice="6d8+6" hitpoints="39" damage="9" currenthp="30"/>
  <attributes>
    <attribute name="Dexterity"><attrvalue text="18/20" base="18" modified="20"/></attribute>
  </attributes>
  <saves><save abbr="Fort" save="+4"/><save abbr="Ref" save="+11"/></saves>
  <defensive><special name="Evasion (Ex)" shortname="evasion">
    <description>She is never where the fire is.</description></special></defensive>
  <damagereduction><special name="Damage Reduction (2/silver)"/></damagereduction>
  <resistances>
    <special name="Energy Resistance, Cold (5)"/><special name="Spell Resistance (13)"/>
  </resistances>
  <armorclass ac="20" touch="16" flatfooted="15"/><initiative total="+9"/>
  <maneuvers cmb="+3" cmd="18"/><movement><speed value="20"/></movement>
  <skills><skill name="Stealth" value="18"/></skills>
  <melee><weapon name="Sword, short" attack="+10" damage="1d4+1" crit="19-20/×2"/></melee>
  <minions><character name="Cog">
    <health hitpoints="13"/><armorclass ac="13" touch="11" flatfooted="12"/>
    <attributes><attribute name="Constitution"><attrvalue text="-" modified="0"/></attribute>
    </attributes><initiative total="+1"/>
  </character></minions>
</character></public></document>
"""

PCGEN = """\
<character>
<basics><name>Odo Brightwater</name><race>Dwarf</race>
  <classes><class><name>Cleric</name><level>3</level></class><levels_total>3</levels_total></classes>
  <size><long>Medium</long></size><move><all>Walk 20 ft.</all></move></basics>
<abilities><ability><name><short>DEX</short></name><score>9</score></ability></abilities>
<hit_points><points>24</points><die>(3d8)+6</die></hit_points>
<armor_class><total>16</total><flat>16</flat><touch>9</touch>
  <spell_resistance>0</spell_resistance></armor_class>
<initiative><total>-1</total></initiative>
<saving_throws><saving_throw><name><long>will</long></name><total>+6</total></saving_throw>
</saving_throws>
<weapons><weapon><common><name><short>*Maul +1 (Iron)</short></name><hand>Both</hand>
  <critical><range>20</range><multiplier>3</multiplier></critical>
  <to_hit><total_hit>+5</total_hit></to_hit></common>
  <melee><w1_h1_p><damage>1d10+3</damage></w1_h1_p><w1_h2><damage>1d10+4</damage></w1_h2></melee>
</weapon></weapons>
<companions><mount><name>Turnip</name><hp>11</hp><ac>12</ac></mount></companions>
</character>
"""

COMBAT_MANAGER = """\
<ArrayOfMonster>
<Monster><Name>Reed Stalker</Name><CR>1/2</CR><Init>-1</Init><Senses>scent; Perception +5</Senses>
  <AC>AC 15, touch 9, flat-footed 15</AC><HP>11</HP><HD>(2d8+2)</HD>
  <HP_Mods>fast healing 2</HP_Mods><Saves>Fort +4, Ref -1, Will +5</Saves>
  <AbilitiyScores>Str 8, Dex 9, Con 13, Int 13, Wis 17, Cha 14</AbilitiyScores></Monster>
<Monster><CR>1</CR><HP>3</HP></Monster>
</ArrayOfMonster>
"""

OBSIDIAN = """\
---
statblock: inline
---
```statblock
layout: Basic Pathfinder 1e Layout
name: Lantern Shade
Monster_CR: 1/2
INI: +06
AC: 13, touch 13, flat-footed 11 (dex +2)
HP: 9
HP_extra: regeneration 2; regeneration weakness cold or force
saves: Fort +0, Ref +2, Will -1
pf1e_stats: [- (12 while lit), 15, None, 6, 9, 11]
special_abilities:
  - name: Flicker (Su)
    desc: Once a day: it goes out, and *nobody* can find it.
```
"""

_BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage."
FIVE_E_BITS = {
    "name": "Mud Hound",
    "size": "Medium",
    "armor_class": [{"type": "natural", "value": 13}],
    "hit_points": 22,
    "hit_dice": "4d8",
    "speed": {"swim": "20 ft.", "walk": "40 ft."},
    "dexterity": 15,
    "constitution": 12,
    "proficiencies": [{"value": 3, "proficiency": {"name": "Skill: Perception"}}],
    "senses": {"passive_perception": 13},
    "challenge_rating": 0.5,
    "actions": [{"name": "Bite", "desc": _BITE}],
}
FIVE_E_TOOLS = {
    "name": "Mud Hound",
    "size": ["M"],
    "ac": [{"ac": 13, "from": ["natural armor"]}],
    "hp": {"average": 22, "formula": "4d8 + 4"},
    "speed": {"walk": 40, "swim": 20},
    "dex": 15,
    "con": 12,
    "skill": {"perception": "+3"},
    "cr": {"cr": "1/2", "lair": "1"},
    "action": [
        {
            "name": "Bite",
            "entries": ["{@atk mw} {@hit 4} to hit. {@h}7 ({@damage 2d4 + 2}) piercing damage."],
        }
    ],
}
IMPROVED_INITIATIVE = {
    "Name": "Mud Hound",
    "Type": "Medium beast, unaligned",
    "HP": {"Value": 22, "Notes": "(4d8+4)"},
    "AC": {"Value": 13, "Notes": ""},
    "InitiativeModifier": 0,
    "Speed": ["40 ft.", "swim 20 ft."],
    "Abilities": {"Dex": 15, "Con": 12},
    "Skills": [{"Name": "Perception", "Modifier": 3}],
    "Challenge": "1/2",
    "Actions": [{"Name": "Bite", "Content": _BITE}],
}
FIVE_E_NOTE = f"""\
```statblock
name: Mud Hound
size: Medium
ac: 13
hp: 22
hit_dice: 4d8
speed: 40 ft., swim 20 ft.
stats: [12, 15, 12, 3, 12, 6]
skillsaves:
  - perception: 3
senses: passive Perception 13
cr: 1/2
actions:
  - name: Bite
    desc: "{_BITE}"
```
"""
FIVE_E_TEXT = f"""\
Mud Hound
Medium beast, unaligned
Armor Class 13 (natural armor)
Hit Points 22 (4d8 + 4)
Speed 40 ft., swim 20 ft.
STR DEX CON INT WIS CHA
12 (+1) 15 (+2) 12 (+1) 3 (−4) 12 (+1) 6 (−2)
Skills Perception +3
Senses passive Perception 13
Challenge 1/2 (100 XP)
Actions
Bite. {_BITE}
"""


def as_json(document):
    return json.dumps(document).encode()


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def workbook(rows=(), *, sheet_data="", strings=()):
    """An XLSX file of one sheet, from rows of values or from the sheet's own XML."""
    schemas = "http://schemas.openxmlformats.org"
    main = f'xmlns="{schemas}/spreadsheetml/2006/main"'
    relation = f"{schemas}/officeDocument/2006/relationships"

    def relationships(kind, target):
        return (
            f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="rId1" Type="{relation}/{kind}" Target="{target}"/></Relationships>'
        )

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    sheet_data += "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    shared = "".join(f"<si><t>{text}</t></si>" for text in strings)
    return archive(
        {
            "_rels/.rels": relationships("officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": relationships("worksheet", "worksheets/sheet1.xml"),
            "xl/workbook.xml": f'<workbook {main} xmlns:r="{relation}"><sheets>'
            '<sheet name="Party" sheetId="1" r:id="rId1"/></sheets></workbook>',
            "xl/sharedStrings.xml": f"<sst {main}>{shared}</sst>",
            "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{sheet_data}</sheetData>"
            "</worksheet>",
        }
    )


def database(script):
    connection = sqlite3.connect(":memory:")
    connection.executescript(script)
    data = connection.serialize()
    connection.close()
    return data


BOOK = """
CREATE TABLE sections (section_id, parent_id, type, name, source, body);
CREATE TABLE creature_details (section_id, cr, size, init, ac, hp, fortitude, constitution);
CREATE TABLE creature_spells (section_id, name, body);
INSERT INTO sections VALUES
  (1, NULL, 'creature', 'Kiln Warden', 'Book of Ovens', NULL),
  (2, 1, 'section', 'Special Abilities', 'Book of Ovens', NULL),
  (3, 2, 'ability', 'Bake', 'Book of Ovens', '<p>Hot &amp; <i>dry</i>.</p>');
INSERT INTO creature_details VALUES
  (1, '3', 'Large', '&ndash;1; Senses scent; Perception +4', '15, touch 8, flat-footed 15',
   '41 (2d10+30)', '+1, Ref +0, Will +2', '&mdash');
INSERT INTO creature_spells VALUES (1, 'spell-like abilities', '(CL 2nd)<p>1/day-<i>spark</i></p>');
"""


def only(sheet, expected):
    """The sheet's values for the fields that `expected` names."""
    return {field: getattr(sheet, field) for field in expected}
