"""`--serve`: the same sessions, over SSH, in one world. Only this package imports asyncssh."""
