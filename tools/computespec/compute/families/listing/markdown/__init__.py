"""A scanner of CommonMark 0.31.2, for what a renderer would make into HTML, links and images."""
