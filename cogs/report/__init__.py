"""What a server's manager can see of its play, and take away as a spreadsheet."""
