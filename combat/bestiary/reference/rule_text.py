"""A spell, a feat or a universal monster rule, as its book prints it."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from combat.bestiary.sheet import MAX_NAME, Name
from combat.rules.commands.lookup import BookSpell
from combat.rules.model.stat_block.spell_list import spell_key

RuleKind = Literal["spell", "feat", "rule"]

CASTERS = (
    "alchemist", "antipaladin", "arcanist", "bard", "bloodrager", "cleric", "druid", "hunter",
    "inquisitor", "investigator", "magus", "oracle", "paladin", "ranger", "shaman", "skald",
    "sorcerer", "summoner", "warpriest", "witch", "wizard",
)  # fmt: skip
_INHERITED = (
    "casting_time",
    "components",
    "range",
    "targets",
    "duration",
    "save",
    "spell_resistance",
)


class RuleText(BaseModel):
    """Only a spell has the fields after `text`. What its book does not give is empty."""

    model_config = ConfigDict(frozen=True)

    kind: RuleKind
    name: Name
    source: str = Field("", max_length=MAX_NAME)
    summary: str = ""
    text: str = ""

    school: str = ""
    subschool: str = ""
    descriptors: str = ""
    levels: dict[str, Annotated[int, Field(ge=0, le=9)]] = {}  # by class, in lower case
    casting_time: str = ""
    components: str = ""
    range: str = ""
    targets: dict[str, str] = {}  # {"Area": "20-ft.-radius spread"}
    duration: str = ""
    save: str = ""
    spell_resistance: str = ""
    like: str = ""  # the key of the spell that it "functions like"
    base: Self | None = None  # that spell, once it has been looked up

    @property
    def key(self) -> str:
        return spell_key(self.name)[:MAX_NAME]

    @property
    def figures(self) -> list[tuple[str, str]]:
        """A spell's labelled lines, in the book's order."""
        lines = {
            "Level": ", ".join(
                f"{caster} {level}" for caster, level in sorted(self.levels.items())
            ),
            "Casting time": self.casting_time,
            "Components": self.components,
            "Range": self.range,
            **self.targets,
            "Duration": self.duration,
            "Saving throw": self.save,
            "Spell resistance": self.spell_resistance,
        }
        return [(label, text) for label, text in lines.items() if text]

    @property
    def heading(self) -> BookSpell:
        """Its level is a wizard's or a cleric's, or else the lowest."""
        usual = [self.levels[caster] for caster in ("wizard", "cleric") if caster in self.levels]
        level = min(usual or self.levels.values(), default=0)
        return BookSpell(level, *(getattr(self, name) for name in BookSpell._fields[1:]))

    @property
    def bases(self) -> list[Self]:
        return [self.base, *self.base.bases] if self.base else []

    def based_on(self, base: Self) -> Self:
        """A greater or mass spell prints only what differs from the one that it is like."""
        missing = {field: getattr(base, field) for field in _INHERITED if not getattr(self, field)}
        return self.model_copy(update={**missing, "base": base})
