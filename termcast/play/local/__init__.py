"""Play on this process's own terminal, with its sound, its recordings and its doctor."""
