"""Whether one schema accepts every document that another does."""
