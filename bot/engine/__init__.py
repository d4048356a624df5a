"""The rules of War: pure, synchronous, and standard library only."""
