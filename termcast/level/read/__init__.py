"""A map's text to values: its sections, its header, its legend and the files that it names."""
