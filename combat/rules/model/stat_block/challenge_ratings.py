"""Challenge ratings, and the experience that each is worth on Pathfinder's medium track."""


def _whole(cr: int) -> int:
    # The award doubles every second step.
    return (400 if cr % 2 else 600) << (cr - 1) // 2


XP = {
    "1/8": 50,
    "1/6": 65,
    "1/4": 100,
    "1/3": 135,
    "1/2": 200,
    **{str(cr): _whole(cr) for cr in range(1, 31)},
}
LADDER = list(XP)


def stepped(cr: str | None, steps: int) -> str | None:
    """So many steps up or down. Each fraction is a step, and a rating off the ladder stays."""
    if cr not in XP:
        return cr
    return LADDER[min(max(LADDER.index(cr) + steps, 0), len(LADDER) - 1)]
