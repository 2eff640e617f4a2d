	notes
