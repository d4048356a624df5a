"""What messages are made of: frames, buttons, and the words that many of them share."""
