"""A map's Report, printed: for people, for programs, and as a floor plan."""
