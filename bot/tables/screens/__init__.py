"""What a match's messages say: a translator and a view in, a Frame out."""
