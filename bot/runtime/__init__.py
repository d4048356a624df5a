"""The clock, timed jobs, workers, allowances and metrics."""
