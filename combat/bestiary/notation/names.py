"""Names as people say them, from the form in which a reference book's index files them."""

import re

# A dragon's group is never said: "Dragon, Chromatic, Black, Young".
UNSAID = {"chromatic", "esoteric", "imperial", "metallic", "outer", "planar", "primal"}
# Families whose members have names of their own: "Dinosaur, Triceratops".
# fmt: off
FAMILIES = {
    "aeon", "agathion", "angel", "asura", "azata", "cat", "daemon", "demon", "dinosaur", "div",
    "familiar", "fleshwarp", "genie", "herd animal", "inevitable", "kaiju", "kami", "kyton",
    "marsupial", "megafauna", "nightshade", "oni", "parasite", "primate", "protean", "psychopomp",
    "qlippoth",
}
# Such names in other families, by their last word: "Devil, Imp".
OWN_NAMES = {
    "anaconda", "cauchemar", "chameleon", "cobra", "erinyes", "gecko", "gorilla", "hekatonkheires",
    "imp", "lemure", "mastodon", "orca", "pony", "skaveling", "tarantula", "widow", "wolf",
}
# fmt: on
# And those that need their family after all: "Demon, Shadow".
ADJECTIVES = {"dire", "giant", "shadow", "spirit"}
# "Vex, the Red" and "Ezren, wizard 5" are not inverted.
NOT_AN_INDEX = re.compile(r"(?i)\b(?:the|of|and)\b|[0-9(]")


def spoken_name(name: str) -> str:
    """Such as "Young black dragon", for "Dragon, Chromatic, Black, Young"."""
    first, *rest = name.split(", ")
    if not rest or NOT_AN_INDEX.search(name) or not all(each[:1].isupper() for each in rest):
        return name
    if rest[-1].endswith(" Form"):
        return f"{first} ({rest[-1].lower()})"
    said = first.lower()
    parts = [each.lower() for each in rest if each.lower() not in UNSAID]
    if said == "swarm":
        return f"{spoken_name(', '.join(rest))} swarm".capitalize()
    if parts and _stands_alone(said, parts[0]):
        said = parts.pop(0)
    return " ".join([*reversed(parts), said]).capitalize()


def _stands_alone(family: str, member: str) -> bool:
    is_own = family in FAMILIES or member.rpartition(" ")[2] in OWN_NAMES or member.endswith(family)
    return is_own and member not in ADJECTIVES
