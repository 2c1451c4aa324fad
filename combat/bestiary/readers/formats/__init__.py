"""A reader for each program's files. Each finds the creatures' text and labels it."""
