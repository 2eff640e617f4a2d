specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  description: "a\n<PRE\t\n\n[a](ftp:a)\n</Script> [a](ftp:a)\na\n<!--\n\n[a](ftp:a)\n--> [a](ftp:a)\na\n<?\n\n[a](ftp:a)\n?> [a](ftp:a)\na\n<!a\n\n[a](ftp:a)\n> [a](ftp:a)\na\n<!A\n\n[a](ftp:a)\n> [a](ftp:a)\na\n<![CDATA[\n\n[a](ftp:a)\n]]> [a](ftp:a)\na\n<address\n[a](ftp:a)\n\na\n<dialog\n[a](ftp:a)\n\na\n<hr\n[a](ftp:a)\n\na\n<search\n[a](ftp:a)\n\na\n</UL\n[a](ftp:a)\n\n<B>\n[a](ftp:a)\n\n<!-- a -->\n![a](a.png)"
