"""The command bar: a few words become the same commands that the buttons send.

Nothing here changes a fight. It suggests what a line could mean, and Enter sends the first
suggestion. To add a verb, add an entry to `verbs.VERBS`.
"""

from combat.command_bar.creatures import suggest_creatures
from combat.command_bar.lines import suggest
from combat.command_bar.suggestions import BarContext

__all__ = ["BarContext", "suggest", "suggest_creatures"]
