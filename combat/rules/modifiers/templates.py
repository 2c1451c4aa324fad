"""The Bestiary's simple templates, which rebuild a creature's base figures.

A template is tried on as an effect, and the true numbers that come of it are the new base.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from combat.rules.data import feature_rule, read_file
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Effect, TemplateName
from combat.rules.model.copying import replace
from combat.rules.model.rule.active import ActiveRule, Bonus
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stat_block import Feature, StatBlock
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.stat_block.challenge_ratings import XP, stepped
from combat.rules.model.stat_block.spell_list import SpellList
from combat.rules.model.stats import (
    ABILITIES,
    SAVES,
    SCORE_FIELDS,
    Ability,
    Reduction,
    Resistance,
    Stats,
    ability_modifier,
)
from combat.rules.modifiers.abilities import life_force
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.size import footprint, resized_dice, size_of
from combat.rules.modifiers.stacking import total
from combat.rules.modifiers.weapons import true_attack

ANIMAL_INTELLIGENCE = 2


class BaseNumbers(NamedTuple):
    stats: Stats
    block: StatBlock


@dataclass(frozen=True)
class BodyTemplate:
    """One that changes ability scores, natural armor and size."""

    summary: str
    cr: int
    natural_armor: int
    abilities: dict[Ability, int]
    size_steps: int = 0

    def rebuild(self, creature: BaseNumbers) -> BaseNumbers:
        stats, block = creature
        gains = {each: by for each, by in self.abilities.items() if can_change(creature, each)}
        bonuses = tuple(Bonus(ability, by) for ability, by in gains.items())
        effect = Effect("", "template", bonuses=bonuses, size_steps=self.size_steps)
        # With no hit points, a lower Constitution cannot leave it helpless.
        trial = Combatant("", "", stats=stats.changed(hp=None), block=block, effects=(effect,))
        of = Modifiers(RuleSet(), trial)
        hide = sum(amount for kind, amount in block.ac_bonuses if kind == "natural")
        armor = max(self.natural_armor, -hide)
        return BaseNumbers(
            rated(rebuilt_stats(of, armor).changed(hp=rebuilt_hp(of, stats.hp)), self.cr),
            rebuilt_block(of, armor),
        )


@dataclass(frozen=True)
class PlanarTemplate:
    """One that brings resistances, damage reduction, spell resistance and a smite."""

    energies: tuple[str, ...]
    opposed: str
    grants: str  # a rule, by name
    size_steps: int = 0

    @property
    def summary(self) -> str:
        return (
            f"darkvision 60 ft.; resistance to {', '.join(self.energies)}; DR against all but "
            f"{self.opposed} from 5 Hit Dice; SR; {self.grants} once a day"
        )

    def rebuild(self, creature: BaseNumbers) -> BaseNumbers:
        stats, block = creature
        hit_dice = stats.hit_dice or stats.level or 1
        tier = (hit_dice >= 5) + (hit_dice >= 11)
        stats = rated(stats, min(tier, 1))
        resists = {each.energy: each.amount for each in stats.resistances}
        resists |= {each: max(resists.get(each, 0), 5 + 5 * tier) for each in self.energies}
        reduces = {each.bypass: each.amount for each in stats.dr}
        reduces[self.opposed] = max(reduces.get(self.opposed, 0), 5 * tier)
        stats = stats.changed(
            resistances=tuple(Resistance(*each) for each in resists.items()),
            dr=tuple(Reduction(amount, bypass) for bypass, amount in reduces.items() if amount),
            sr=max(stats.sr or 0, 5 + (int(stats.cr) if stats.cr and stats.cr.isdecimal() else 0)),
        )
        if not block.feature(self.grants) and (rule := feature_rule(self.grants)):
            granted = Feature(self.grants, rule, hit_dice, uses=1)
            block = replace(block, features=(*block.features, granted))
        return BaseNumbers(stats, block)


_TEMPLATES = TypeAdapter(dict[TemplateName, BodyTemplate | PlanarTemplate])
TEMPLATES = _TEMPLATES.validate_python(read_file("templates.toml"))
PLANAR = tuple(name for name, each in TEMPLATES.items() if isinstance(each, PlanarTemplate))


def in_order(templates: Sequence[TemplateName]) -> tuple[TemplateName, ...]:
    return tuple(sorted(templates, key=list(TEMPLATES).index))


def with_templates(
    stats: Stats, block: StatBlock, templates: Sequence[TemplateName]
) -> BaseNumbers:
    creature = BaseNumbers(stats, block)
    for name in in_order(templates):
        creature = TEMPLATES[name].rebuild(creature)
    return creature


def templated_name(name: str, templates: Sequence[TemplateName]) -> str:
    """Such as "Advanced Owlbear"."""
    return " ".join([*(each.title() for each in in_order(templates)), name])[: limits.NAME]


def can_change(creature: BaseNumbers, ability: Ability) -> bool:
    """A score that nobody gave still moves what hangs on it. One that it lacks moves nothing."""
    score = creature.stats.score(ability)
    if ability == "int":
        return (score or 0) > ANIMAL_INTELLIGENCE
    bodiless = has_flag(Combatant("", "", block=creature.block), "bodiless")
    lacks = ability == "con" or (ability == "str" and bodiless)
    return score is not None or not lacks


def rated(stats: Stats, steps: int) -> Stats:
    cr = stepped(stats.cr, steps)
    return stats.changed(cr=cr, xp=XP[cr]) if cr and cr != stats.cr else stats


def plus(figure: int | None, change: int) -> int | None:
    return None if figure is None else figure + change


def rebuilt_hp(of: Modifiers, hp: int | None) -> int | None:
    """No Hit Die gives less than 1."""
    hit_dice = of.who.stats.hit_dice or of.who.stats.level or 1
    return hp and max(min(hp, hit_dice), hp + hit_dice * total(of.ability(life_force(of.who))))


def rebuilt_stats(of: Modifiers, armor: int) -> Stats:
    stats, now = of.who.stats, footprint(of.who)
    dex = total(of.ability("dex"))
    is_never_caught = of.has("keeps dex") and stats.flat_footed_ac == stats.ac
    if not is_never_caught:  # Only a penalty reaches the flat-footed.
        was = ability_modifier(stats.dex)
        dex = min(0, was + dex) - min(0, was)
    return stats.changed(
        **{field: of.score(ability) for ability, field in SCORE_FIELDS.items()},
        **{str(save): of.save(save).value for save in SAVES},
        ac=plus(of.ac.value, armor),
        touch=of.armor_class(touch=True).value,
        flat_footed_ac=plus(stats.flat_footed_ac, armor + dex + of.size),
        cmb=of.cmb_for().value,
        cmd=of.cmd_against().value,
        modifier=None if stats.modifier is None else of.initiative.value,
        perception=of.check("perception").value,
        stealth=of.check("stealth").value,
        size=now.size,
        space=None if stats.space is None else now.space,
        reach=None if stats.reach is None else now.natural_reach,
    )


def rebuilt_block(of: Modifiers, armor: int) -> StatBlock:
    block, parts = with_new_dcs(of), dict[str, int]()
    changes = ("natural", armor), ("dex", total(of.ability("dex"))), ("size", of.size)
    for kind, amount in *block.ac_bonuses, *changes:
        parts[kind] = parts.get(kind, 0) + amount
    return replace(
        block,
        ac_bonuses=tuple(part for part in parts.items() if part[1]),
        cmb_for=tuple(
            replace(each, figure=of.cmb_for(each.manoeuvre).value or 0) for each in block.cmb_for
        ),
        cmd_against=tuple(
            replace(each, figure=of.cmd_against(each.manoeuvre).value or 0)
            for each in block.cmd_against
        ),
        routines=tuple(
            tuple(rebuilt_attack(of, attack) for attack in routine) for routine in block.routines
        ),
        follow_ups=tuple(rebuilt_attack(of, attack) for attack in block.follow_ups),
    )


def rebuilt_attack(of: Modifiers, attack: Attack) -> Attack:
    """Unlike an enlarged creature's, what it throws or shoots is made to its size."""
    now = true_attack(of, attack)
    sizes = of.who.stats.size, size_of(of.who)
    return replace(
        attack,
        bonuses=now.bonuses,
        dice=attack.dice if attack.touch else resized_dice(attack.dice, *sizes),
        damage_bonus=now.damage_bonus.value or 0,
    )


def with_new_dcs(of: Modifiers) -> StatBlock:
    block = of.who.block

    def moved(dc: int | None, name: str, usual: Ability | None) -> int | None:
        """By the ability that its text says it is based on."""
        text = ability.text if (ability := block.ability(name)) else ""
        named = (key for key, word in ABILITIES.items() if f"{word}-based" in text)
        return plus(dc, total(of.ability(next(named, usual))))

    body = life_force(of.who)
    keys = {each.rule.name: each.rule.ability for each in block.features if each.rule}

    def restated(rule: Rule) -> Rule:
        return rule.model_copy(
            update={"dc": moved(rule.dc, [*rule.listed_as, rule.name][0], rule.ability or body)}
        )

    def all_moved(rules: Iterable[ActiveRule]) -> tuple[ActiveRule, ...]:
        return tuple(replace(r, dc=moved(r.dc, r.name, keys.get(r.name) or body)) for r in rules)

    return replace(
        block,
        features=tuple(replace(f, rule=f.rule and restated(f.rule)) for f in block.features),
        rules=all_moved(block.rules),
        auras=all_moved(block.auras),
        routines=tuple(
            tuple(replace(attack, rules=all_moved(attack.rules)) for attack in routine)
            for routine in block.routines
        ),
        afflictions=tuple(map(restated, block.afflictions)),
        area_attacks=tuple(
            replace(each, dc=moved(each.dc, each.name, "cha" if each.channelled else body))
            for each in block.area_attacks
        ),
        # No template changes one casting ability and leaves another.
        spell_lists=tuple(stronger(each, total(of.ability("cha"))) for each in block.spell_lists),
    )


def stronger(spells: SpellList, by: int) -> SpellList:
    return replace(
        spells,
        spells=tuple(replace(each, dc=plus(each.dc, by)) for each in spells.spells),
        concentration=plus(spells.concentration, by),
        dc=plus(spells.dc, by),
    )
