"""Why a value fails its schema: which keywords it breaks, and that in an author's words."""
