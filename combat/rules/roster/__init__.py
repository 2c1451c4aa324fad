"""Who is in the fight: adding, editing, hiding and removing, and the party."""
