"""Writers of formats that other programs read. They know nothing of what is reported."""
