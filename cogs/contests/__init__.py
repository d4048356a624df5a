"""The same deals for several people, each at a private table and in their own time."""
