"""Scripts for developing termcast; none of them ships in the wheel."""
