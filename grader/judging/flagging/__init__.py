"""Point out submissions that are worth a look. A flag never changes a score."""
