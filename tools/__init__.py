"""Scripts for those who maintain the course."""
