"""The one part of a server that knows every connection and visitor."""
