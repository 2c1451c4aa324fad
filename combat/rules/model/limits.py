"""The stated limits, each well above what a table brings."""

NAME = 200
NOTES = 5_000
STAT_BLOCK = 100_000
TYPED_ATTACKS = 20  # on one combatant
NUMBER = 99_999
XP = 1_000_000_000
ROUNDS = 999_999
COMBATANTS = 1_000
EFFECTS = 200  # on one combatant
COUNTERS = 50  # on one combatant
TIMED_EVENTS = 100
SWINGS = 500  # in one attack
ATTACKS_KEPT = 100  # of one turn, to be changed
TRAPS = 50
PROMPTS = 2_000
PROPOSALS = 50
BATCH = 200  # commands in one step
LIST = 30  # bonuses in an effect, hits in an attack, defences of one kind
CASTER_LEVEL = 50  # past it, a spell grows no further
PICKED_SPELLS = 200  # on one combatant
DICE = 500  # in one expression
DIE_SIDES = 1_000
EXPRESSION = 100
BOARD = 100  # squares a side
ROUTE = 300  # squares in one move
