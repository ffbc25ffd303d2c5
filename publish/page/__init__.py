"""The site's HTML: the course page, and a page for each clip and playground."""
