"""Write the results folder: tables, patches, pages and their zips."""
