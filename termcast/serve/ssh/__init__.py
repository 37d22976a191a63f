"""SSH connections and sessions, which make each visitor a terminal and nothing else."""
