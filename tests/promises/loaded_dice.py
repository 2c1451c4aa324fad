"""The `sixseconds` command, with dice that always fall in the middle and ids that can be spotted.

So a secret roll uses up no face that an open one would have had.
"""

from combat.rules.model.dice import Dice
from config.cli import main


class Middling(Dice):
    roll, check = Dice.roll, Dice.check

    def die(self, sides):
        return sides // 2 + 1


# A lone die stays fair, since a roll-off between loaded dice would never end.
Dice.roll, Dice.check = Middling(None).roll, Middling(None).check
Dice.new_id = lambda dice: f"id{dice.die(10**12):013}"
main()
