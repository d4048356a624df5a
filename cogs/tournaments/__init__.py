"""Knockout tournaments."""
