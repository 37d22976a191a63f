"""What each way of calling `termcast` does. Each is imported only when it is called."""
