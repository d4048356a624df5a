"""All Discord I/O. It is given what to show, and reports what came of it."""
