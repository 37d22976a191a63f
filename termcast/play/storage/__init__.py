"""What is kept for a player between visits: saves, records and settings."""
