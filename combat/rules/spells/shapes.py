"""Taking the shape of a creature of the bestiary."""

import re
from collections.abc import Iterator

from combat.rules.commands.lookup import Lookup
from combat.rules.data import SHAPES, feature_rule
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.rule.form import AttackField, BonusField, Rule, Trigger
from combat.rules.model.rule.traits import Facts
from combat.rules.model.stat_block import StatBlock
from combat.rules.model.stats import ABILITIES, SIZES
from combat.rules.modifiers.facts import kind_of
from combat.rules.modifiers.size import FEET, footprint

_WORD = re.compile(r"[a-z]+")


def without_a_shape(rule: Rule) -> Rule:
    """Where no creature is named."""
    left = f"All the shape’s figures, since no creature was named. {rule.left_to_table}"
    return rule.model_copy(update={"left_to_table": left.strip()})


def forms_of(rule: Rule, level: int) -> list[Rule]:
    return [SHAPES[name] for name in rule.open_at(level, rule.shapes)]


def in_shape(
    lookup: Lookup, rule: Rule, level: int, who: Combatant, creature: str, by_player: bool
) -> Rule:
    """The rule with all that this creature's shape does to `who`."""
    found = lookup.shape(creature, by_player)
    model = Combatant("", found.name, stats=found.stats, creature=found.reference)
    model = replace(model, block=lookup.stat_block(model))
    forms, stats = forms_of(rule, level), found.stats
    form = next((each for each in forms if kind_of(model).issuperset(each.only)), None)
    if form is None:
        kind = f"{stats.size} {model.block.type or 'creature'}"
        raise AgainstTheRules(f"{rule.name} at level {level} cannot take the shape of that {kind}.")
    granted = rule.open_at(level, rule.keeps)
    keeps = [name for name in granted if model.block.feature(name)]
    # One that has an attack of its own comes with that attack.
    kept = [r for r in map(feature_rule, keeps) if r and r.works == "always" and not r.deals]
    kept += (SHAPES[name] for name in keeps if name in SHAPES)
    pace = BonusField(to="speed", amount=(stats.speed or 0) - (who.stats.speed or 0))
    bonuses = (b for b in form.bonuses if not (b.to in ABILITIES and "own scores" in rule.flags))
    is_long = footprint(model).natural_reach < FEET[stats.size][1]
    colour = Facts.of(*_WORD.findall(found.name.lower()))
    wards = (w.model_copy(update={"only": ()}) for w in form.wards if not colour.lacks(w.only))
    shape = {
        "wards": tuple(wards),
        "only": (),
        "bonuses": (*bonuses, pace),
        "attacks": form.attacks or natural_attacks(model.block, keeps),
        "triggers": (*form.triggers, *afflicting(model.block, keeps)),
        "flags": (*form.flags, "shape", "obvious", *["long"] * is_long),
    }
    for part in form.model_copy(update=shape), *kept:
        rule = rule.joined(part)
    told = f"In the shape of {'an' if found.name[0] in 'AEIOU' else 'a'} {found.name.lower()}"
    told += "".join(other_speeds(found.movement, list(form.keeps) or granted)) + "."
    return rule.model_copy(
        update={
            "size_steps": SIZES.index(stats.size) - SIZES.index(who.stats.size),
            "reminder": " ".join(filter(None, [told, form.left_to_table])),
        }
    )


def other_speeds(printed: str, granted: list[str]) -> list[str]:
    """Each of the creature's, up to the best such as "fly 60" that is granted."""
    most = {way: int(feet) for way, feet in re.findall(r"(\w+) (\d+)", " ".join(granted))}
    speeds = re.findall(r"([a-z]+) (\d{1,3})", printed.lower())
    return [f", {way} {min(int(feet), most[way])} ft" for way, feet in speeds if most.get(way)]


def afflicting(block: StatBlock, keeps: list[str]) -> Iterator[Trigger]:
    """Its kept poisons, each for the attack that carries it."""
    for attack in {each.weapon: each for each in block.attacks if each.natural}.values():
        for each in (t for rule in attack.rules for t in rule.triggers if t.course):
            if not set(keeps).isdisjoint(each.descriptors):
                yield each.model_copy(update={"only": (*each.only, f"with {attack.weapon}")})


def natural_attacks(block: StatBlock, keeps: list[str]) -> tuple[AttackField, ...]:
    """Its fullest routine of them, with only the riders and further attacks that are kept."""
    routines = (
        [a for a in each if a.natural and a.dice and a.bonuses and not a.ranged]
        for each in block.routines
    )
    further = (each for each in block.follow_ups if each.name in keeps and each.dice)
    passed_on = {word for each in afflicting(block, keeps) for word in each.descriptors}
    used = (
        AttackField(name=each.name, amount=str(outcome.amount).partition("+")[0])
        for each in block.features
        if each.name in keeps and each.rule and each.rule.works == "action"
        for outcome in each.rule.outcomes[:1]
    )
    return *used, *(
        AttackField(
            name=f"{attack.count} {attack.name}" if attack.count > 1 else attack.name,
            amount=attack.dice,
            what=("secondary " * attack.secondary + f"plus {riders}" * bool(riders)).strip(),
        )
        for attack in (*max(routines, key=len, default=[]), *further)
        for riders in [" and ".join(each for each in attack.riders if each in {*keeps} - passed_on)]
    )
