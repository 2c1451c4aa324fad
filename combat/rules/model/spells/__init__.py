"""What a fight holds about spells. Casting them is the chapter `spells`."""
