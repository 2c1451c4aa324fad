"""What a viewer may see of a fight, as plain values. Pushed templates get nothing else."""
