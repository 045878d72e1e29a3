"""Work out what each page shows, as plain records."""
