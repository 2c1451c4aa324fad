"""Combat Manager's XML: its bestiaries, exported monsters and saved parties."""

from xml.etree.ElementTree import Element

from combat.bestiary.readers.record import Findings, Record


def recognises(root: Element) -> bool:
    return root.tag == "ArrayOfMonster" or any(
        monster.find("Name") is not None for monster in root.iter("Monster")
    )


def read(root: Element) -> Findings:
    # In a saved party, the character has the name and its monster has the numbers.
    names = {each.find("Monster"): each.findtext("Name") for each in root.iter("Character")}
    for number, monster in enumerate(root.iter("Monster"), start=1):
        record = Record(f"Monster {number}")
        record.put("name", names.get(monster))
        record.put_all((child.tag, child.text) for child in monster)
        for ability in monster.iterfind("SpecialAbilitiesList/SpecialAbility"):
            record.add_section(ability.findtext("Name", ""), ability.findtext("Text", ""))
        yield record
