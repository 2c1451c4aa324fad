import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.board import grid
from combat.rules.board.grid import Body
from combat.rules.board.tokens import body_of
from combat.rules.model.combatant import Combatant
from combat.rules.model.stats import Stats
from combat.rules.modifiers.size import footprint

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
DIAGONALS = st.sampled_from(["alternate", "even"])
NEARBY = st.integers(-3, 3)
BODIES = st.builds(Body, NEARBY, NEARBY, st.integers(1, 3), st.sampled_from([0, 5, 10, 15, 20]))

# The squares diagonally off one corner that each reach takes in, counted on squared paper.
CORNER = {0: 0, 5: 1, 10: 4, 15: 6, 20: 11, 30: 24, 40: 43, 60: 96}


def squares_within(side, reach):
    """A band along each of the four sides, and the four corners."""
    return 4 * side * reach // 5 + 4 * CORNER[reach]


def creature(**stats):
    return Combatant("id", "Name", stats=Stats(**stats))


@pytest.mark.parametrize("reach_weapon", [False, True])
@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize(
    ("size", "space", "side", "tall_reach", "long_reach"),
    [
        ("fine", 0.5, 1, 0, 0),
        ("diminutive", 1, 1, 0, 0),
        ("tiny", 2.5, 1, 0, 0),
        ("small", 5, 1, 5, 5),
        ("medium", 5, 1, 5, 5),
        ("large", 10, 2, 10, 5),
        ("huge", 15, 3, 15, 10),
        ("gargantuan", 20, 4, 20, 15),
        ("colossal", 30, 6, 30, 20),
    ],
)
def test_threatened_squares(size, space, side, tall_reach, long_reach, long, reach_weapon):
    who = creature(size=size, long=long, reach_weapon=reach_weapon)
    natural = long_reach if long else tall_reach
    reach, too_close = (2 * natural, natural) if reach_weapon else (natural, 0)

    assert footprint(who) == (size, space, reach, natural)
    squares = squares_within(side, reach) - squares_within(side, too_close)
    assert len(grid.zone(body_of(who), "alternate")) == squares
    squares = (side + 2 * reach // 5) ** 2 - (side + 2 * too_close // 5) ** 2
    assert len(grid.zone(body_of(who), "even")) == squares


def test_the_shape_of_a_15_foot_reach():
    zone = grid.zone(Body(0, 0, 1, 15), "alternate")
    drawn = ["".join("#" if (x, y) in zone else "." for x in range(-3, 4)) for y in range(-3, 1)]
    assert drawn == ["..###..", ".#####.", "#######", "###.###"]


def test_a_stat_blocks_own_figures_win():
    assert footprint(creature(size="huge", space=10, reach=30))[1:3] == (10, 30)


@pytest.mark.parametrize(
    ("diagonals", "feet"), [("alternate", [5, 15, 20, 30]), ("even", [5, 10, 15, 20])]
)
def test_diagonals(diagonals, feet):
    assert [grid.distance(Body(0, 0), Body(n, n), diagonals) for n in (1, 2, 3, 4)] == feet


@pytest.mark.parametrize(
    ("one", "other", "side", "flanked"),
    [
        ((-1, 0), (1, 0), 1, True),
        ((-1, -1), (1, 1), 1, True),
        ((-1, 0), (1, 1), 1, False),
        ((-1, 0), (0, 1), 1, False),
        ((-1, 0), (2, 1), 2, True),
        ((-1, -1), (2, 0), 2, False),
        ((-2, 0), (1, 0), 1, False),
    ],
)
def test_flanking(one, other, side, flanked):
    assert grid.flank(Body(*one), Body(*other), Body(0, 0, side), "alternate") == flanked


def mirrored(body):
    return body.at((-body.x - body.side, body.y))


def rotated(body):
    return body.at((-body.y - body.side, body.x))


@SEEDED
@given(BODIES, BODIES, BODIES, DIAGONALS, st.sampled_from([mirrored, rotated]))
def test_geometry_is_the_same_from_every_side(a, b, target, diagonals, turned):
    def measure(a, b, target):
        return (
            grid.distance(a, target, diagonals),
            grid.threatens(a, target, diagonals),
            grid.flank(a, b, target, diagonals),
        )

    assert measure(a, b, target) == measure(turned(a), turned(b), turned(target))
    assert grid.distance(a, b, diagonals) == grid.distance(b, a, diagonals)
    assert grid.flank(a, b, target, diagonals) == grid.flank(b, a, target, diagonals)


@SEEDED
@given(BODIES, BODIES, DIAGONALS)
def test_two_who_face_each_other_across_a_target_flank_it(a, target, diagonals):
    across, down = (2 * at + target.side - a.side for at in (target.x, target.y))
    opposite = a.at((across - a.x, down - a.y))
    if grid.threatens(a, target, diagonals) and not grid.overlap(a, target):
        assert grid.flank(a, opposite, target, diagonals)


@SEEDED
@given(st.tuples(NEARBY, NEARBY), st.tuples(NEARBY, NEARBY), DIAGONALS)
def test_a_straight_route_is_as_long_as_the_distance(start, end, diagonals):
    feet, _ = grid.length(start, grid.route(start, [end]), diagonals)
    assert feet == grid.distance(Body(*start), Body(*end), diagonals)
