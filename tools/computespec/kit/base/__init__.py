"""Small pieces that every other part uses. Nothing here knows what a document is."""
