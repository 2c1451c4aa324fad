"""What a rule must say that it may leave out, for this creature."""

import re
from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from combat.bestiary.notation.afflictions import is_not_all_run, says_more
from combat.bestiary.notation.text import flat
from combat.bestiary.notation.unaccounted import does_something_else, unaccounted
from combat.rules.effects.holds import grabs
from combat.rules.model import limits
from combat.rules.model.rule.active import activated
from combat.rules.model.rule.form import Rule
from combat.rules.model.stat_block import Feature, StatBlock
from combat.rules.model.stats import ability_modifier
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS

from .class_features import bracketed, with_archetypes
from .own_text import MORE_IN_ITS_TEXT
from .printed import Printed

MAY_BE_TRADED = "Its sheet does not list this, and an archetype or a subdomain may replace it."
CLASS_IS_INFERRED = "Its class and level are taken from its spell list, so check that it has this."
SHAPES_MAY_BE_OTHER = (
    "The usual shapes are offered; its archetype may give others, or give them later."
)
LEVEL_MAY_BE_OTHER = "Another class gives it levels in this, so check its DC and amounts."
ONLY_WHILE_USED = "It counts as always on, though it has only so many rounds a day."
ITS_TOUCH_ATTACK = "The touch attack that must hit first."
ANOTHER_DC = "Its entry gives another DC against some."
ITS_OWN_BONUS = "Its entry prints another attack bonus for the charge."
ONLY_WITH_ONE_LIMB = "It constricts in any hold here, though its entry names the limb."
ITS_MANOEUVRE_BONUS = "The bonus on the manoeuvre that its text gives."
PAID_FROM_ITS_TOUCH = "Each use costs two of its touch’s, so its own count is no guide."
ITS_MYTHIC_VERSION = "What its mythic version adds."
NO_SUCH_POOL = "Counting its uses: it spends those of an ability that is not listed."
ANOTHER_BREATH = "Whether it spends its breath weapon, and how it differs from that."
MAY_BE_ANOTHER = "The usual rule of this name is run: check that its own text means that."
AS_A_PALADIN = "What a paladin’s smite adds: deflection, passing DR, and more on a first hit."

# Where these stand in a creature's own text, it departs from the rule that has the same name.
_DEPARTS = re.compile(
    r"(?i)\b(?:except|increases? to|heals|if damaged|during this time|as soon as|once an?"
    r"|in addition to taking|also exposed"
    r"|treated as having|automatically deals?)\b"
)
_RUNS_OUT = re.compile(r"enough \w+ for \d|\bcure [^.;]*\bbut\b")  # its doses; an unusual cure
_A_SAVE = re.compile(r"DC \d+ (?:Fort|Reflex|Will)")
_ON_MANOEUVRES = re.compile(r"(?i)bonus on (?:CMB|combat maneuver) checks")
_ONLY = re.compile(r"[^,;()]*\(([^()]* only)\)")
_TO_HIT = re.compile(r"\(([+-]\d\d?) ranged")
_DICE = re.compile(r"\dd\d+")
_MOST_QUOTED = 400
# A list of spell-like abilities prints the form that such a feat gives.
_METAMAGIC_FORMS = {
    "quicken spell-like ability": "quickened", "empower spell-like ability": "empowered",
}  # fmt: skip
_PLUS = re.compile(r"\([^()]*? plus ([^,;()]+)")


def with_caveats(block: StatBlock, printed: Printed) -> StatBlock:
    outgrown = {each.counter for each in block.features if _is_beyond_its_class(each, printed)}

    def noted(feature: Feature) -> Feature:
        rule = feature.rule
        if _lists_only_in_its_text(feature, printed) or _is_not_idle(feature, printed):
            return replace(feature, rule=None)
        if feature.state == "none" and feature.name in printed.mythic_feats:
            by_hand = Rule(name=feature.name, works="manual", left_to_table=ITS_MYTHIC_VERSION)
            return feature if feature.origin == "own" else replace(feature, rule=by_hand)
        if not rule or feature.origin == "own" or feature.state in ("manual", "none"):
            return feature
        more = list(_caveats(feature, rule, printed))
        more += _of_afflictions(rule, block, printed)
        if _charges_at_another_bonus(feature, rule, block):
            more.append(ITS_OWN_BONUS)
        if _holds_with_another_limb(feature, rule, block):
            more.append(ONLY_WITH_ONE_LIMB)
        more += _of_figures(feature, rule, block, printed)
        if MORE_IN_ITS_TEXT not in " ".join([*more, rule.left_to_table]):
            more += _of_its_text(feature, rule, printed)
        if feature.counter in outgrown and _hangs_on_level(rule):
            more.append(LEVEL_MAY_BE_OTHER)
        if not more:
            return feature
        left = " ".join(dict.fromkeys([*more, rule.left_to_table])).strip()[: limits.NOTES]
        return replace(feature, rule=rule.model_copy(update={"left_to_table": left}))

    return replace(block, features=tuple(map(noted, block.features)))


def _caveats(feature: Feature, rule: Rule, printed: Printed) -> Iterator[str]:
    entry = printed.entry_of(feature.name)
    aura = printed.aura(feature.name)
    if rule.works == "always" and not rule.adds_to and "rounds/day" in entry:
        yield ONLY_WHILE_USED
    if rule.dc and re.search(r"dc \d+\W+(?:dc )?\d+ (?:against|vs)", f"{entry} {aura}"):
        yield ANOTHER_DC
    if feature.origin == "built-in" and not rule.deals and (more := _PLUS.search(entry)):
        yield f"What its entry adds: {more[1]}."
    if "names a foe" in rule.flags and not rule.classes and _smites_as_a_paladin(printed):
        yield AS_A_PALADIN
    if limit := _sense_limit(feature, printed):
        yield f"Its limit: {limit}."
    yield from _of_its_class(feature, rule, entry, printed) if rule.classes else ()
    if feature.origin == "text":
        brackets = entry.partition("(")[2]
        if rule.works == "action" and not rule.attack and "touch" in brackets:
            yield ITS_TOUCH_ATTACK
    elif not feature.listed and rule.classes and _may_be_traded(rule, printed):
        yield MAY_BE_TRADED
    elif not rule.left_to_table and any(
        _DEPARTS.search(printed.ability_text(name) or printed.ability_text(f"aura of {name}"))
        for name in feature.names
    ):
        yield MORE_IN_ITS_TEXT


def _of_its_class(feature: Feature, rule: Rule, entry: str, printed: Printed) -> Iterator[str]:
    if printed.classes_are_inferred and not feature.listed:
        yield CLASS_IS_INFERRED
    if not rule.shapes:
        return
    if said := [each for each in bracketed(entry) if each != "at will"]:
        yield f"The usual shapes are offered, though its entry says: {', '.join(said)}."
    elif not rule.classes.keys().isdisjoint(with_archetypes(printed)):
        yield SHAPES_MAY_BE_OTHER


def _sense_limit(feature: Feature, printed: Printed) -> str:
    found = _ONLY.match((printed.sheet.senses or "").lower().partition(feature.name)[2])
    return found[1] if found else ""


def _of_afflictions(rule: Rule, block: StatBlock, printed: Printed) -> Iterator[str]:
    """What a poison, a disease or a curse that was read from its text does beyond its outcomes."""
    courses = [each.course for each in (rule, *rule.triggers) if each.course]
    for read in (each for each in block.afflictions if each.course in courses):
        effects = (read.course.initial_effect, read.course.effect) if read.course else ()
        for effect in filter(is_not_all_run, effects):
            yield f"Of “{effect}”, all but plain damage and conditions."
        texts = map(printed.ability_text, read.listed_as)
        apart = read.name.lower() not in read.listed_as and printed.ability_text(read.name.lower())
        if apart or any(says_more(each) or _RUNS_OUT.search(each) for each in texts):
            yield MORE_IN_ITS_TEXT


def _of_figures(feature: Feature, rule: Rule, block: StatBlock, printed: Printed) -> Iterator[str]:
    """Figures of its own that the rule does not take."""
    if feature.name in printed.mythic_feats:
        yield ITS_MYTHIC_VERSION
    if rule.pool and "channelled energy" in rule.descriptors and feature.uses is None:
        yield NO_SUCH_POOL
    offers = any(each.does == "manoeuvre" for t in rule.triggers for each in t.outcomes)
    if offers and not block.cmb_for and _ON_MANOEUVRES.search(printed.ability_text(feature.name)):
        yield ITS_MANOEUVRE_BONUS
    if "repeats in a hold" in rule.flags and "maintain" in printed.section("CMB"):
        yield "Its CMB prints another figure for keeping hold."
    dice = _DICE.search(printed.entry_of(feature.name))
    gives_attacks = rule.attacks and rule.works == "switch"
    if dice and gives_attacks and dice[0] not in _dice_of(rule, feature, printed):
        yield f"Its entry prints {dice[0]}: check the damage."
    yield from _of_its_entry(feature, rule, block, printed)


def _of_its_entry(
    feature: Feature, rule: Rule, block: StatBlock, printed: Printed
) -> Iterator[str]:
    if rule.attack == "ranged touch" and (bonus := _other_bonus(feature, block, printed)):
        yield f"Its entry prints {bonus} to hit, which is not what is rolled."
    is_a_breath = feature.name.endswith(" breath") and rule.outcomes and feature.origin == "text"
    has_another = any(each.shape in ("cone", "line") for each in block.area_attacks)
    if is_a_breath and has_another and not block.limit_of(feature.name):
        yield ANOTHER_BREATH
    aura = printed.aura(feature.name)
    if aura.startswith(f"{feature.name} (") and not rule.aura and feature.origin == "text":
        yield f"Its aura: {aura.partition('(')[2].rstrip(').')}."
    if rule.inner_hp and printed.ability_text(feature.name):
        yield MORE_IN_ITS_TEXT
    is_a_channel = "channelled energy" in rule.descriptors and not rule.pool
    if is_a_channel and not printed.classes and printed.entry("touch of corruption|lay on hands"):
        yield PAID_FROM_ITS_TOUCH


def _dice_of(rule: Rule, feature: Feature, printed: Printed) -> list[str]:
    """Those of the attacks that it gives, where its size does not change them."""
    if not printed.classes or printed.sheet.size != "medium":
        return []
    given = activated(rule, {"level": feature.level, "hd": printed.hit_dice}).attacks
    return _DICE.findall(" ".join(given))


def _other_bonus(feature: Feature, block: StatBlock, printed: Printed) -> str:
    """The bonus in "web (+9 ranged, ...)", unless its base attack, Dex and size come to that."""
    found = _TO_HIT.search(feature.entry)
    size = TO_AC_AND_ATTACKS[printed.sheet.size or "medium"]
    usual = (block.base_attack or 0) + ability_modifier(printed.sheet.dex) + size
    return found[1] if found and int(found[1]) != usual else ""


def _charges_at_another_bonus(feature: Feature, rule: Rule, block: StatBlock) -> bool:
    """Books print it with the charge's +2 or without."""
    charges = any(each.startswith("own damage on a charge") for each in rule.flags)
    said = re.search(r"\((\w+) \+(\d+)", feature.entry) if charges else None
    return said is not None and not any(
        said[1] in each.name and int(said[2]) - bonus in (0, 2)
        for each in block.attacks
        for bonus in each.bonuses
    )


def _holds_with_another_limb(feature: Feature, rule: Rule, block: StatBlock) -> bool:
    """Its brackets name the limb that deals its damage in a grapple, and another can take hold."""
    in_a_grapple = rule.deals and any(each.only == ("grapple",) for each in rule.triggers)
    limb = re.search(r"\(([a-z]+?)s?\b", feature.entry) if in_a_grapple else None
    return limb is not None and any(
        grabs(each) and limb[1] not in each.name.lower() for each in block.attacks
    )


def _smites_as_a_paladin(printed: Printed) -> bool:
    return any(re.search(r"smite [^.]{0,60} a paladin", s.text) for s in printed.sheet.sections)


def _lists_only_in_its_text(feature: Feature, printed: Printed) -> bool:
    """A monster's "bardic performance (7 rounds)" names no performance, so nothing runs it."""
    is_a_list = feature.state == "none" and feature.rule and feature.rule.brackets == "features"
    has_text = bool(is_a_list and printed.ability_text(feature.name))
    return has_text and not (printed.classes or bracketed(printed.entry_of(feature.name)))


def _is_not_idle(feature: Feature, printed: Printed) -> bool:
    """What usually has no part in a fight has one where its own text gives it one."""
    rule = feature.rule
    if not (rule and rule.works == "none" and feature.origin == "built-in"):
        return False
    if form := _METAMAGIC_FORMS.get(feature.name):
        return not any(form in each.text.lower() for each in printed.sheet.sections)
    if rule.brackets == "features" and bracketed(feature.entry):
        return False
    has_a_save = _A_SAVE.search(printed.ability_text(feature.name))
    return bool(has_a_save or _unaccounted(feature, rule, printed))


def _of_its_text(feature: Feature, rule: Rule, printed: Printed) -> Iterator[str]:
    """Where a built-in rule runs it, though it has a text of its own."""
    text = printed.ability_text(feature.name)
    if not text or feature.origin != "built-in" or any(a.course for a in (rule, *rule.triggers)):
        return
    if not (rule.classes or rule.says) and does_something_else(f"{text} {feature.entry}", rule):
        yield MAY_BE_ANOTHER
    if sentences := _unaccounted(feature, rule, printed):
        quoted = shorten(" ".join(sentences), _MOST_QUOTED, placeholder="…")
        yield f"Whatever is not applied of “{quoted}”"


def _unaccounted(feature: Feature, rule: Rule, printed: Printed) -> list[str]:
    text = printed.ability_text(feature.name)
    if not text or any(map(printed.level, rule.classes)):  # A class feature's text is the book's.
        return []
    sheet = printed.sheet
    lines = feature.entry, sheet.melee, sheet.ranged, sheet.immunities and "immune"
    bonuses = printed.section("Save Modifiers"), printed.section("AC").partition("(")[2]
    return list(unaccounted(text, rule, flat(" ".join(filter(None, (*lines, *bonuses))))))


def _is_beyond_its_class(feature: Feature, printed: Printed) -> bool:
    """It is listed, though none of its classes has the levels that give it."""
    givers = feature.rule.classes.items() if feature.rule and feature.listed else ()
    return bool(givers and printed.classes) and all(printed.level(c) < least for c, least in givers)


def _hangs_on_level(rule: Rule) -> bool:
    amounts = (str(each.amount) for each in rule.outcomes)
    return bool(rule.saving_throw and not rule.dc) or any("level" in each for each in amounts)


def _may_be_traded(rule: Rule, printed: Printed) -> bool:
    texts = " ".join(each.text for each in printed.sheet.sections).lower()
    domains = (each.removesuffix(" domain") for each in rule.comes_with)
    has_subdomain = any(re.search(rf"{each} \([a-z ]+ subdomain", texts) for each in domains)
    givers = {name for name in rule.classes if printed.level(name)}
    return has_subdomain or bool(givers and givers <= set(with_archetypes(printed)))
