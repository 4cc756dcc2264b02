"""The stated limits. Input past one is refused before any work is done."""

COMBATANTS = 1_000
IMPORTED = 10_000
SCENE_HAZARDS = 100
ZONES = 100
WEAPONS = 100
ABILITIES = 200
TALLIES = 100
TIMERS = 1_000
TABLES = 100
TABLE_ROWS = 1_000
TABLE_DEPTH = 5
COMMANDS = 1_000
HAZARDS = 500
CONDITIONS = 1_000
NOTE_LENGTH = 100_000
NEXT_ROUNDS = 10_000
YEARS = 10
ODDS_ROUNDS = 100
DICE = 1_000
DIE_SIDES = 1_000
METRES = 5_000
NAME_LENGTH = 200
LINE_LENGTH = 10_000
NUMBER = 1_000_000
FILE_BYTES = 50_000_000
CLOCK = 10**12
"""The most seconds, and the highest round, that an encounter can reach."""

TICKS = 20_000
"""A step stops after the moment that takes it past this many hazard ticks..."""

WAIT_ENTRIES = 200_000
"""(A `wait` goes on instead, until this many of its ticks have changed something.)"""

STEP_DICE = 1_000_000
"""...or past this many dice, which only enormous rolls reach first."""

FORECAST_STATES = 20_000
"""Odds give up when one combatant could be in more states than this at once..."""

FORECAST_BRANCHES = 150_000
"""...or when the rules would have to be run more often than this..."""

FORECAST_MOVES = 6_000_000
"""...or when a chance would have to be carried from one state to another more often."""

CHANCE_SAMPLES = 2_000
"""Where `chance` can't be exact, it plays the command this often, or as often as the runs allow."""

UNDO_STEPS = 1_000
SAVED_UNDO_STEPS = 50
