"""The shared games: their players, watchers and chat."""
