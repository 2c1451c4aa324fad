"""Who notices whom before the fight, and who is therefore surprised."""

from .combatant import Combatant
from .commands import Awareness, Surprise
from .dice import Amount
from .figures import modifier
from .refusals import Unknown, WrongPhase
from .scene import Scene
from .state import Fight
from .words import names


def is_open(fight: Fight) -> bool:
    if fight.phase == "initiative":
        return fight.rules.surprise != "before_initiative"
    return fight.phase == "setup"


def _require_open(fight: Fight) -> None:
    if not is_open(fight):
        raise WrongPhase("Surprise is settled before anyone acts, and that moment has passed.")


def noticed(fight: Fight, who: Combatant) -> list[tuple[Combatant, bool]]:
    """Each enemy, and whether it was noticed. Empty if it has made no check."""
    if who.perception is None:
        return []
    enemies = (each for each in fight.in_order() if each.side != who.side and not each.out)
    return [(e, e.stealth is None or who.perception >= e.stealth) for e in enemies]


def starts_flat_footed(fight: Fight, who: Combatant) -> bool:
    caught = fight.rules.flat_footed == "everyone" or who.surprised
    return caught and not who.stats.uncanny_dodge


def is_ambush(fight: Fight) -> bool:
    """Whether some are surprised and some are not."""
    return len({each.surprised for each in fight.in_order() if not each.out}) == 2


def _mark(fight: Fight, who: Combatant, surprised: bool) -> None:
    who.surprised = surprised
    if fight.phase == "initiative":
        who.flat_footed = starts_flat_footed(fight, who)


def surprise(scene: Scene, command: Surprise) -> None:
    _require_open(scene.fight)
    chosen = [scene.present(each.id) for each in scene.chosen(command)]
    for who in chosen:
        _mark(scene.fight, who, command.surprised)
    ruled = {who.id for who in chosen}
    scene.withdraw(lambda prompt: prompt.kind == "perception" and prompt.who in ruled)
    scene.say("awareness", "Surprised: " if command.surprised else "Aware: ", names(chosen), ".")


def awareness(scene: Scene, command: Awareness) -> None:
    fight = scene.fight
    _require_open(fight)
    everyone = list(fight.in_order())
    if strange := command.dc.keys() - {each.side for each in everyone}:
        raise Unknown(f"Nobody is on the side {min(strange)!r}.")
    perception = {scene.present(who).id: total for who, total in command.perception.items()}
    stealth: dict[str, Amount | None] = {scene.present(who).id: None for who in command.sneaking}
    stealth.update({scene.present(who).id: total for who, total in command.stealth.items()})
    dcs = {side: scene.dice.roll(dc).total for side, dc in command.dc.items()}
    scene.withdraw(lambda prompt: prompt.kind == "perception")
    for who in everyone:
        who.stealth = dcs.get(who.side)
        if who.id in stealth:
            rolled = scene.dice.check(modifier(scene.rules, who, "stealth"), stealth[who.id])
            who.stealth = rolled.total
            scene.say("roll", who, f" sneaks: Stealth {rolled.total}{rolled.aside}.", secret=True)
    for who in everyone:
        if command.ask and who.is_player_character and who.id not in perception:
            who.perception, who.surprised = None, False
            scene.ask("perception", who, check="perception")
        else:
            perceive(scene, who, perception.get(who.id))


def perceive(
    scene: Scene, who: Combatant, total: Amount | None = None, die: int | None = None
) -> None:
    rolled = scene.dice.check(modifier(scene.rules, who, "perception"), total, die)
    who.perception = rolled.total
    seen = noticed(scene.fight, who)
    _mark(scene.fight, who, bool(seen) and not any(found for _, found in seen))
    result = "surprised" if who.surprised else "aware"
    told = f": Perception {rolled.total}{rolled.aside}, {result}."
    scene.say("awareness", who, told, secret=not who.in_party)
