"""What keeps any specification honest. It knows no family, code or requirement by name."""
