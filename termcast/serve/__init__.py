"""`--serve`: the same game, over SSH. Only this package imports asyncssh."""
