"""A combatant's true numbers, after conditions, effects and ability damage, with their parts."""

from collections.abc import Iterable
from dataclasses import dataclass

from .combatant import Bonus, Combatant
from .conditions import CONDITIONS
from .health import ability_penalty, conditions_of, without_secrets
from .rulesets import RuleSet
from .stats import ABILITIES, Ability, ability_modifier

Parts = list[tuple[str, int]]
_NOT_TOUCH = ("armor", "armour", "shield", "natural", "natural armor", "natural armour")
_IN_CMD = ("circumstance", "deflection", "dodge", "insight", "luck", "morale", "profane", "sacred")


@dataclass(frozen=True, slots=True)
class Figure:
    """`value` is None where the sheet gives no base. `parts` starts with the base."""

    value: int | None
    parts: tuple[tuple[str, int], ...] = ()
    changed: bool = False


@dataclass(frozen=True, slots=True)
class Figures:
    """`attack`, `melee` and `ranged` are what to add to the attack bonuses on its sheet."""

    ac: Figure
    touch: Figure
    flat_footed_ac: Figure
    cmd: Figure
    cmb: Figure
    fort: Figure
    ref: Figure
    will: Figure
    attack: Figure
    melee: Figure
    ranged: Figure
    speed: Figure
    initiative: Figure
    perception: Figure
    stealth: Figure


def _figure(base: int | None, *groups: Parts) -> Figure:
    parts = [part for group in groups for part in group if part[1]]
    if base is None:
        return Figure(None, tuple(parts), bool(parts))
    return Figure(base + sum(n for _, n in parts), (("Base", base), *parts), bool(parts))


def _stacked(bonuses: Iterable[tuple[str, Bonus]]) -> Parts:
    """The best bonus of each type. Dodge, untyped and penalties add up, once for each name."""
    best: dict[tuple[str, str, bool], tuple[str, int]] = {}
    for name, bonus in bonuses:
        stacks = bonus.amount < 0 or bonus.kind in ("", "dodge")
        slot = (bonus.kind, name.lower() if stacks else "", bonus.amount < 0)
        if slot not in best or abs(bonus.amount) > abs(best[slot][1]):
            best[slot] = (f"{name} ({bonus.kind})" if bonus.kind else name, bonus.amount)
    return list(best.values())


class _Reckoning:
    def __init__(self, rules: RuleSet, who: Combatant) -> None:
        self.who = who
        self.keys = conditions_of(rules, who)
        self.conditions = [CONDITIONS[key] for key in sorted(self.keys)]
        self.bonuses = [(e.name, bonus) for e in who.effects for bonus in e.bonuses]
        self.bonuses += [(c.name, bonus) for c in self.conditions for bonus in c.bonuses]
        self.off_guard = next((c.name for c in self.conditions if c.loses_dex), None)
        self.levels: Parts = [("Negative levels", -who.negative_levels)]

    def to(self, *targets: str) -> Parts:
        return _stacked(each for each in self.bonuses if each[1].to in targets)

    def ability(self, ability: Ability) -> Parts:
        parts = [(f"{ABILITIES[ability]} lost", ability_penalty(self.who, ability))]
        if ability == "dex":
            parts += [(f"{c.name} (Dex)", c.dex) for c in self.conditions]
        if ability == "str":
            parts += [(f"{c.name} (Str)", c.strength) for c in self.conditions]
        return parts

    def defence(self, against: str, off_guard: str | None) -> Parts:
        """What changes AC, touch AC or CMD."""
        stats = self.who.stats
        parts = _stacked(
            (name, bonus)
            for name, bonus in self.bonuses
            if bonus.to == "ac" and _counts(bonus, against, bool(off_guard))
        )
        dex, lost = ability_modifier(stats.dex), self.ability("dex")
        if not off_guard:
            return parts + lost
        guard = max(dex, 0)
        if stats.ac is not None and stats.flat_footed_ac is not None:
            guard = stats.ac - stats.flat_footed_ac
        now = -5 if "helpless" in self.keys else dex + sum(amount for _, amount in lost)
        return [*parts, (off_guard, -guard), ("Dex penalty", min(now, 0) - min(dex, 0))]

    def speed(self) -> Figure:
        base, parts = self.who.stats.speed, self.to("speed")
        feet = (base or 0) + sum(amount for _, amount in parts)
        for condition in self.conditions:
            if condition.pace != 1 and feet > 0:
                slowed = max(5, int(feet * condition.pace) // 5 * 5) if condition.pace else 0
                parts.append((condition.name, slowed - feet))
                feet = slowed
        return _figure(base, parts, [("No slower than still", max(0, -feet))])


def _counts(bonus: Bonus, against: str, off_guard: bool) -> bool:
    if bonus.amount < 0:
        return True
    if bonus.kind == "dodge" and off_guard:
        return False
    if against == "cmd":
        return bonus.kind in _IN_CMD
    return against == "ac" or bonus.kind not in _NOT_TOUCH


def figures(rules: RuleSet, who: Combatant, gm: bool = True) -> Figures:
    of = _Reckoning(rules, who if gm else without_secrets(who))
    stats, dex, strength = who.stats, of.ability("dex"), of.ability("str")
    attack = of.to("attack") + of.levels
    skills = [(c.name, c.skills) for c in of.conditions] + of.levels
    deaf = [("Deafened", -4)] if "deafened" in of.keys else []
    return Figures(
        ac=_figure(stats.ac, of.defence("ac", of.off_guard)),
        touch=_figure(stats.touch, of.defence("touch", of.off_guard)),
        flat_footed_ac=_figure(stats.ac, of.defence("ac", of.off_guard or "Flat-footed")),
        cmd=_figure(stats.cmd, of.defence("cmd", of.off_guard), strength, of.levels),
        cmb=_figure(stats.cmb, attack, strength),
        fort=_figure(stats.fort, of.to("saves", "fort"), of.ability("con"), of.levels),
        ref=_figure(stats.ref, of.to("saves", "ref"), dex, of.levels),
        will=_figure(stats.will, of.to("saves", "will"), of.ability("wis"), of.levels),
        attack=_figure(0, attack),
        melee=_figure(0, attack, strength),
        ranged=_figure(0, [part for part in attack if part[0] != "Prone"], dex),
        speed=of.speed(),
        initiative=_figure(stats.initiative, dex, deaf),
        perception=_figure(stats.perception, skills, of.ability("wis")),
        stealth=_figure(stats.stealth, skills, dex),
    )


def modifier(rules: RuleSet, who: Combatant, check: str, gm: bool = True) -> int:
    """What it adds to a d20 for one of its figures. A missing base counts as +0."""
    figure: Figure = getattr(figures(rules, who, gm), check)
    return sum(amount for _, amount in figure.parts)
