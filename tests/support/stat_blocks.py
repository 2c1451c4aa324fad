"""Stat blocks made to order."""


def block(melee, more="", kind="N Medium animal"):
    return (
        f"Beast CR 3\n{kind}\nInit +0\nAC 12, touch 10, flat-footed 12 (+2 natural)\n"
        f"hp 30 (4d8+12)\nFort +4, Ref +4, Will +1\nSpeed 30 ft.\nMelee {melee}\n{more}\n"
        "Str 14, Dex 10, Con 16, Int 2, Wis 10, Cha 10\nBase Atk +4; CMB +6 (+10 grapple); CMD 16\n"
    )


# One-sided dice make each hit's damage known.
DRAKE = block("bite +5 (1d1+5), 2 claws +5 (1d1+2)", "Feats Power Attack")
BARBARIAN = block(
    "greataxe +8/+3 (1d1+3/×3)",
    "Special Attacks rage (14 rounds/day)\nFeats Power Attack",
    "Human barbarian 6\nN Medium humanoid (human)",
)
