"""What a turn holds, and the readied actions that watch what is done in it."""
