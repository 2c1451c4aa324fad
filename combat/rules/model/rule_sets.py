"""A rule set is a value. Each field is one rule, which a GM can change as a house rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from combat.rules.model.copying import replace


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The defaults are the `pathfinder` rules. `RULES` explains each field."""

    surprise: Literal["before_initiative", "after_initiative", "sit_out"] = "before_initiative"
    surprise_turn: Literal["standard", "standard_or_move", "whole"] = "standard"
    flat_footed: Literal["everyone", "unaware"] = "everyone"
    delay_ends_flat_footed: bool = False
    ties: Literal["dex", "modifier", "decide"] = "dex"
    turn: Literal["actions", "movement"] = "actions"
    delay_carries: bool = False
    readiable: Literal["standard", "any"] = "standard"
    durations: Literal["target", "place"] = "target"
    hit_points: Literal["dying", "stop_at_zero"] = "dying"
    diagonals: Literal["alternate", "even"] = "alternate"
    ready_lapses_with_round: bool = False
    surprise_keeps_flat_footed: bool = False
    disabling_uses_ordinary_clock: bool = False
    skip_fallen: bool = True
    players_attacks_land: bool = False

    @property
    def ambush_precedes_initiative(self) -> bool:
        return self.surprise == "before_initiative"

    @property
    def ambush_follows_initiative(self) -> bool:
        return self.surprise == "after_initiative"

    @property
    def moves_by_feet(self) -> bool:
        """Movement is a number of feet to spend, and not an action."""
        return self.turn == "movement"

    @property
    def durations_stay_in_place(self) -> bool:
        return self.durations == "place"

    @property
    def has_dying(self) -> bool:
        """Otherwise hit points stop at 0."""
        return self.hit_points == "dying"

    @property
    def tied_decide(self) -> bool:
        return self.ties == "decide"

    @property
    def dex_breaks_ties(self) -> bool:
        return self.ties == "dex"

    def catches_flat_footed(self, surprised: bool) -> bool:
        return surprised or self.flat_footed == "everyone"


PATHFINDER = RuleSet()
BASICS = RuleSet(
    surprise="sit_out",
    surprise_turn="whole",
    flat_footed="unaware",
    ties="decide",
    turn="movement",
    delay_carries=True,
    hit_points="stop_at_zero",
    diagonals="even",
)
CORE = RuleSet(
    surprise="after_initiative",
    surprise_turn="standard_or_move",
    delay_ends_flat_footed=True,
    ties="modifier",
    delay_carries=True,
    readiable="any",
    durations="place",
)

PresetName = Literal["pathfinder", "basics", "core"]
PRESETS = {"pathfinder": PATHFINDER, "basics": BASICS, "core": CORE}
PRESET_LABELS = {
    "pathfinder": "Pathfinder, with an ambush before initiative",
    "basics": "Basics, for a lighter d20 game",
    "core": "Pathfinder's Core Rulebook as printed",
}


@dataclass(frozen=True, slots=True)
class Option:
    """One field of a rule set, in a GM's words."""

    field: str
    label: str
    explanation: str
    choices: Mapping[str | bool, str]

    def chosen(self, rules: RuleSet) -> str:
        """What a rule set says about this rule."""
        return self.choices[getattr(rules, self.field)]


RULES = (
    Option(
        "surprise",
        "Surprise",
        "Whether an ambush gets a round of its own, and whether initiative is rolled first.",
        {
            "before_initiative": "Its own round, before initiative",
            "after_initiative": "Its own round, after initiative",
            "sit_out": "The unaware sit out round 1",
        },
    ),
    Option(
        "surprise_turn",
        "A surprise turn",
        "How much an ambusher may do before the surprised can answer.",
        {
            "standard": "One standard action, no move",
            "standard_or_move": "One standard or move action",
            "whole": "A whole turn",
        },
    ),
    Option(
        "flat_footed",
        "Flat-footed at the start",
        "Who is caught off guard until their first turn begins.",
        {"everyone": "Everyone", "unaware": "Only the unaware"},
    ),
    Option(
        "delay_ends_flat_footed",
        "Delaying a first turn",
        "Whether someone who delays their first turn has their guard up while they wait.",
        {False: "Stays flat-footed", True: "Ends flat-footed"},
    ),
    Option(
        "ties",
        "Initiative ties",
        "Who goes first when two have the same total.",
        {
            "dex": "Higher Dex score, then a roll-off",
            "modifier": "Higher modifier, then a roll-off",
            "decide": "The tied decide",
        },
    ),
    Option(
        "turn",
        "A turn",
        "Whether moving is an action, or a number of feet to spend around the other actions.",
        {
            "actions": "Standard, move and swift",
            "movement": "Standard, bonus, reaction and feet of movement",
        },
    ),
    Option(
        "delay_carries",
        "A delay at the round's end",
        "What becomes of someone who is still delaying when everyone else has acted.",
        {False: "Is lost, and the count drops to 0", True: "Carries on"},
    ),
    Option(
        "readiable",
        "May be readied",
        "Which kinds of action can be held for a trigger.",
        {"standard": "A standard action", "any": "Standard, move, swift or free"},
    ),
    Option(
        "durations",
        "Durations count down",
        "The moment in each round at which an effect loses one of its rounds.",
        {
            "target": "As the affected creature's turn starts",
            "place": "Just before the place where they began",
        },
    ),
    Option(
        "hit_points",
        "At 0 hit points",
        "Whether hit points go below 0, with dying checks and death at minus the Con score.",
        {"dying": "Disabled, then dying, then dead", "stop_at_zero": "Unconscious; the GM decides"},
    ),
    Option(
        "diagonals",
        "Diagonals",
        "What a diagonal step costs on a grid.",
        {"alternate": "5, 10, 5, 10 ft", "even": "5 ft each"},
    ),
    Option(
        "ready_lapses_with_round",
        "A readied action lapses",
        "How long a readied action waits for its trigger.",
        {False: "At the next turn", True: "At the round's end"},
    ),
    Option(
        "surprise_keeps_flat_footed",
        "Acting in the surprise round",
        "Whether an ambusher stays flat-footed until its first ordinary turn.",
        {False: "Ends flat-footed", True: "Leaves flat-footed"},
    ),
    Option(
        "disabling_uses_ordinary_clock",
        "Stuns and the like count down",
        "Counting on the attacker's turn makes a one-round stun cost its target a turn.",
        {False: "On the turn of whoever caused them", True: "Like any other effect"},
    ),
    Option(
        "skip_fallen",
        "The GM's fallen creatures",
        "Whether creatures that are unconscious or below 0 hit points still get a turn.",
        {True: "Are passed over", False: "Keep their turns"},
    ),
    Option(
        "players_attacks_land",
        "A player's attack on a foe",
        "Whether the GM accepts its damage first. Either way, any swing can be changed afterwards.",
        {False: "Waits for the GM", True: "Lands at once"},
    ),
)

_RULE_SET = TypeAdapter(RuleSet)


def with_house_rules(preset: str, changes: Mapping[str, object]) -> RuleSet:
    """A preset with some fields changed. Takes form strings; a wrong value is a ValueError."""
    checked = _RULE_SET.validate_python(dict(changes))
    known = (rule.field for rule in RULES if rule.field in changes)
    return replace(PRESETS[preset], **{field: getattr(checked, field) for field in known})


def house_rules(preset: str, rules: RuleSet) -> dict[str, str | bool]:
    """The fields in which a rule set differs from a preset."""
    return {
        rule.field: getattr(rules, rule.field)
        for rule in RULES
        if getattr(rules, rule.field) != getattr(PRESETS[preset], rule.field)
    }
