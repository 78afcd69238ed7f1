"""A count as one HTML page. Start at `page`."""
