"""What reads the engine to answer a question: replaying a record, and simulating many games."""
