"""Counting things in the command line's English. What players read has the translator instead."""


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
