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
  description: "# Notes : `<name>`\n\n![Tour](<media/tour.png> \"The tour\") [![a][shot]](https://example.org/a_(b)) <a@example.org>\n\nDon`t set \\[a](ftp://example.org), or [a\\](b), if a<b.\n\nPorts [default]: 80. Use `a\n|b` and [docs].\n\n[^1]: A note on it.\n\n- a\n\t- b\nlazy\n\n          <b>\n  > c\n  > d\n- [ ] e\n\n| Key | Value |\n|---|---|\n| `<a\\|b>` | c |\n\n<a@example.org> or\n<https://example.org>\n\n```\n-\n`<b> [a](b)  \n```\n\n[shot]: media/a.png\n[docs]: <https://example.org> 'Docs'\n"
