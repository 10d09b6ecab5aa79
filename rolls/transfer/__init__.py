"""Files in and out: a whole campaign as JSON, and the pages for every kind of file."""
