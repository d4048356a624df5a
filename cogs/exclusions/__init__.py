"""Keeping a member off a server's boards, titles and prizes."""
