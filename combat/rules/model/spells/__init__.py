"""What a fight holds about spells. Casting them is the package `spells`."""
