"""Small valid documents for tests to spoil."""

LISTING = """\
specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: Shared notes.
  category: PRODUCTIVITY
  lifecycleStage: BETA
"""

COMPONENT = """\
specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/notes:2.1
"""

BLUEPRINT = """\
specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    app:
      component: ./components/app.yaml
      size: general.standard.small
"""

ITEM = {
    "notes/blueprint.yaml": BLUEPRINT,
    "notes/listing.yaml": LISTING,
    "notes/components/app.yaml": COMPONENT,
}
