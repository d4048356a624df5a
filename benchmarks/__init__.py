"""Measurements of real bot processes on a loopback Discord. Run `python -m benchmarks`."""
