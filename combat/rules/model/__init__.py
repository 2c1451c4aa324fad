"""What a fight is made of: values with no rules in them, and what players may know."""
