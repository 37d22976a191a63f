"""The autopilot, held to the means of a person who plays over SSH with no key releases."""
