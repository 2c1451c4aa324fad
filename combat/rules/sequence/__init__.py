"""The combat sequence: phases, rounds, turns, Delay, Ready and interrupts."""
