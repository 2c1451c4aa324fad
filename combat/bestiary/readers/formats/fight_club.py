"""The compendium XML of Fight Club 5 and Game Master 5."""

from xml.etree.ElementTree import Element

from combat.bestiary.readers.formats.fifth_edition import add_ability
from combat.bestiary.readers.record import Findings, Record

_ABILITY_LISTS = {"trait": "", "action": "", "reaction": "reaction", "legendary": "legendary"}


def recognises(root: Element) -> bool:
    return root.tag == "compendium"


def read(root: Element) -> Findings:
    if root.find("monster") is None:
        yield "This Fight Club compendium holds no monsters."
    for number, monster in enumerate(root.iterfind("monster"), start=1):
        record = Record(f"Monster {number}", initiative_is_dex=True)
        kind, _, subtypes = monster.findtext("type", "").partition("(")
        record.put("type", kind)
        record.put("subtypes", subtypes)
        record.put("skills", [each.text for each in monster.iterfind("skill")])
        record.add_section("Saving Throws", monster.findtext("save", ""))
        record.put_all((child.tag, child.text) for child in monster)
        for ability in monster:
            if ability.tag in _ABILITY_LISTS:
                text = "\n".join(each.text or "" for each in ability.iterfind("text"))
                add_ability(record, ability.findtext("name", ""), text, _ABILITY_LISTS[ability.tag])
        yield record
