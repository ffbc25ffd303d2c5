"""What has changed between a built site and its lesson, and how to keep its choices."""
