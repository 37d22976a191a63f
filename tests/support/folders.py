"""Where the game keeps its files on this platform, under the test's private home."""

from platformdirs import user_config_path, user_data_path


def config_file():
    """Return the path of the settings file, whose folder is made if need be."""
    return user_config_path("termcast", ensure_exists=True) / "config.toml"


def data_folder():
    return user_data_path("termcast")
