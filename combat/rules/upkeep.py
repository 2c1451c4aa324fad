"""What happens to each combatant exactly once a round, whether or not it gets to act."""

from .combatant import Combatant
from .counters import run_counters
from .damage import consequences, land, points, restore
from .dice import Rolled
from .durations import count_down
from .scene import Scene
from .state import Blow


def upkeep(scene: Scene, who: Combatant, added_before: int | None = None) -> None:
    """Bleed, healing and durations. Bleed added since the marker `added_before` waits a round."""
    fight = scene.fight
    if who.upkept >= fight.round or who.id not in fight.combatants:
        return
    who.upkept = fight.round
    if who.out != "dead":
        _bleed(scene, who, added_before)
    if who.out != "dead":
        _mend(scene, who)
    run_counters(scene, who)
    count_down(scene, who.id, "start")


def _bleed(scene: Scene, who: Combatant, added_before: int | None) -> None:
    rolls = [
        points(scene, effect.bleed)
        for effect in who.effects
        if effect.bleed and (added_before is None or effect.added < added_before)
    ]
    if rolls:
        worst = max(rolls, key=lambda rolled: rolled.total)  # bleeds do not add up
        land(scene, who, Blow((worst.total,), working=worst.working), " from bleeding")


def _mend(scene: Scene, who: Combatant) -> None:
    stats = who.stats
    if stats.fast_healing and (who.wounds or who.nonlethal):
        restore(scene, who, Rolled(stats.fast_healing), " by fast healing")
    if who.regeneration == "stopped":
        who.regeneration = "skipped"
        scene.say("heal", who, " does not regenerate this turn.", secret=True, amount=0)
    elif stats.regeneration and (who.wounds or who.nonlethal):
        restore(scene, who, Rolled(stats.regeneration), " by regeneration")


def close_turn(scene: Scene, who: Combatant) -> None:
    """The end of its turn in this round: taken, passed over or lost."""
    fight = scene.fight
    if who.closed >= fight.round or who.id not in fight.combatants:
        return
    who.closed = fight.round
    if who.regeneration == "skipped":
        with consequences(scene, who):
            who.regeneration = "working"
    count_down(scene, who.id, "end")
