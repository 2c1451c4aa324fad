"""The command bar: a few words become the same commands that the buttons send.

Nothing here changes a fight. It offers readings of a line, and the GM's Enter sends the first.
"""

from combat.bar.creatures import suggest_creatures
from combat.bar.lines import suggest
from combat.bar.suggestions import Table, table

__all__ = ["Table", "suggest", "suggest_creatures", "table"]
